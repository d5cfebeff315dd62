package co

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
)

// Dump writes the tree of groups, tasks and branches, to answer "why is this stuck?". For each strand it gives what
// that waits on, how long is left on its own clock, and the function and line that it is in. Groups with no tasks
// are left out. It changes nothing, and may be called from inside. The wording may change.
func (s *Scheduler) Dump(w io.Writer) error {
	root := s.rootGroup()
	if w == nil {
		panic("co.Scheduler.Dump: w is nil: pass a writer, such as os.Stdout")
	}
	d := dump{scheduler: s, places: s.findPlaces()}
	fmt.Fprintf(&d.text, "scheduler at frame %d, %s\n", s.frame, root.describe())
	d.group(root, 1)
	_, err := io.WriteString(w, d.text.String())
	return err
}

type dump struct {
	scheduler *Scheduler
	places    map[*strand]string
	text      strings.Builder
}

func (d *dump) line(depth int, text string) {
	d.text.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (d *dump) group(g *Group, depth int) {
	var own []*Task
	for t := g.newest; t != nil; t = t.older {
		own = append(own, t)
	}
	for _, t := range slices.Backward(own) {
		label := t.label()
		if t.paused {
			label += " (paused)"
		}
		d.strand(&t.strand, depth, label)
	}
	byAge := func(a, b *Group) int { return cmp.Compare(a.id, b.id) }
	for _, sub := range slices.SortedFunc(slices.Values(g.subgroups), byAge) {
		d.line(depth, "group at "+sub.describe())
		d.group(sub, depth+1)
	}
}

func (g *Group) describe() string {
	text := fmt.Sprintf("%v, %s", g.Now(), instr.Count(g.count, "task", "tasks"))
	if g.scale != 1 {
		text += fmt.Sprintf(", scale %v", g.scale)
	}
	if g.paused {
		text += " (paused)"
	}
	if g.closed {
		text += " (closed)"
	}
	return text
}

func (d *dump) strand(st *strand, depth int, label string) {
	text := label + ": " + d.state(st)
	if st.unscaled {
		text += ", unscaled"
	}
	if place := d.place(st); place != "" {
		text += ", in " + place
	}
	d.line(depth, text)
	for i, b := range st.branches() {
		if b.fate != ended {
			d.strand(b, depth+1, fmt.Sprintf("branch %d", i))
		}
	}
}

func (d *dump) state(st *strand) string {
	_, counting := st.wait.Op().(instr.Frames)
	switch {
	case st.fate != live:
		return "stopping"
	case d.scheduler.onStack(st):
		return "running"
	case st.phase == pending:
		return fmt.Sprintf("held before %v", st.wait)
	case st.phase == onward:
		return fmt.Sprintf("held after %v", st.wait)
	case st.timer.Clock() != nil:
		return fmt.Sprintf("%v, %v left", st.wait, st.timer.Left())
	case counting:
		return fmt.Sprintf("%v, %d left", st.wait, st.count)
	}
	return st.wait.String()
}

// place names the innermost Seq or Machine of st.
func (d *dump) place(st *strand) string {
	for _, l := range slices.Backward(append(slices.Clip(st.outer), st.top)) {
		switch op := l.op.(type) {
		case machineOp:
			return fmt.Sprintf("%T", op.Stepper)
		case forOp:
			if place := d.places[st]; place != "" {
				return place
			}
			return instr.FuncName(op)
		}
	}
	return ""
}

// findPlaces asks each parked worker for the user's line that it has yielded from.
func (s *Scheduler) findPlaces() map[*strand]string {
	var parked []*strand
	for _, t := range s.root.tasksAfter(0) {
		t.strand.walk(func(st *strand) {
			if st.worker != nil && st.fate == live && !s.onStack(st) {
				parked = append(parked, st)
			}
		})
	}
	places := make(map[*strand]string, len(parked))
	if len(parked) > 0 {
		s.pool.Do(func() {
			for _, st := range parked {
				places[st] = userPlace(st.worker.Trace())
			}
		})
	}
	return places
}

func userPlace(callers []uintptr) string {
	frames := runtime.CallersFrames(callers)
	for more := len(callers) > 0; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if name := instr.ShortName(f.Function); !inScript(name) {
			return fmt.Sprintf("%s (%s:%d)", name, path.Base(f.File), f.Line)
		}
	}
	return ""
}
