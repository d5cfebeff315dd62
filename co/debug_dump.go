package co

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
)

// Dump writes the tree of groups, tasks and branches, to answer "why is this stuck?". For each it gives what that
// waits on, how long it has waited and has left on its own clock, its named steps, and the functions and lines that
// it is in. For a signal, an event or a queue it gives the frame in which that last fired, and whether anyone heard it.
// It ends with the tasks that wait for each other, and the last few that failed. Groups with no tasks are left out.
//
// It changes nothing, and may be called from inside. The wording may change.
func (s *Scheduler) Dump(w io.Writer) error {
	root := s.rootGroup()
	if w == nil {
		panic("co.Scheduler.Dump: w is nil: pass a writer, such as os.Stdout")
	}
	d := dump{scheduler: s}
	write := func() {
		d.line(0, fmt.Sprintf("scheduler at frame %d, %s", s.frame, root.describe()))
		d.group(root, 1)
	}
	if s.pool.Lent() > 0 {
		s.pool.Do(write) // one hand-over, and not one for each worker that is asked where it is
	} else {
		write()
	}
	for _, cycle := range cyclesIn(root) {
		d.cycle(cycle)
	}
	d.failures(&s.failed)
	_, err := io.WriteString(w, d.text.String())
	return err
}

const (
	deepestIndent = 32 // or the text would grow with the square of the depth
	shownCallers  = 4
)

type dump struct {
	scheduler *Scheduler
	text      strings.Builder
}

func (d *dump) line(depth int, text string) {
	d.text.WriteString(strings.Repeat("  ", min(depth, deepestIndent)) + text + "\n")
}

func (d *dump) group(g *Group, depth int) {
	var own []*Task
	for t := g.newest; t != nil; t = t.older {
		own = append(own, t)
	}
	for _, t := range slices.Backward(own) {
		d.strand(&t.strand, depth, t.labelIn(nil)+mark(t.paused, "paused")+mark(t.extra != nil && t.extra.skip != nil, "skipping"))
	}
	byAge := func(a, b *Group) int { return cmp.Compare(a.id, b.id) }
	for _, sub := range slices.SortedFunc(slices.Values(g.subgroups), byAge) {
		d.line(depth, sub.label()+" at "+sub.describe())
		d.group(sub, depth+1)
	}
}

func mark(set bool, word string) string {
	if !set {
		return ""
	}
	return " (" + word + ")"
}

func (g *Group) describe() string {
	text := fmt.Sprintf("%v, %s", g.Now(), instr.Count(g.tasks, "task", "tasks"))
	if g.scale != 1 || g.factors.Len() > 0 {
		text += fmt.Sprintf(", scale %v", g.scale)
	}
	for f := range g.factors.All() {
		text += fmt.Sprintf(" × %v by %s", f.Value, f.Holder.label())
	}
	return text + mark(g.paused, "paused") + mark(g.pausesHeld > 0, "in a PauseDuring") +
		mark(g.skip != nil, "skipping") + mark(g.closed, "closed")
}

func (d *dump) strand(st *strand, depth int, label string) {
	text := label + describeSteps(st.stepNames()) + ": " + d.state(st)
	if st.unscaled() {
		text += ", unscaled"
	}
	if places := d.scheduler.places(st, st.fate == live && !d.scheduler.onStack(st)); places != nil {
		text += ", in " + strings.Join(places[:min(len(places), shownCallers)], ", from ")
	}
	if st.waitKind == instr.KindFired && !d.scheduler.onStack(st) { // last, or the waiter's place would read as the firer's
		op := firedWait{}.op(st)
		text += op.waiters().describe(op.sort())
	}
	d.line(depth, text)
	for i, b := range st.branches() {
		if b.fate != ended {
			d.strand(b, depth+1, fmt.Sprintf("branch %d", i))
		}
	}
}

func (d *dump) state(st *strand) string {
	switch {
	case st.fate != live:
		return "stopping"
	case d.scheduler.onStack(st):
		return "running"
	case st.phase == pending:
		return fmt.Sprintf("held before %v", st.wait)
	case st.phase == onward:
		return fmt.Sprintf("held after %v", st.wait)
	case st.waitKind == instr.NoKind, st.waitKind == instr.KindFrame:
		return st.shown().String()
	}
	text := fmt.Sprintf("%v for %v", st.shown(), st.waited())
	switch {
	case st.timer.Clock() != nil:
		text += fmt.Sprintf(", %v left", st.timer.Left())
	case st.waitKind == instr.KindFrames:
		text += fmt.Sprintf(", %d left", st.wait.N()-st.counted)
	}
	return text
}

func (d *dump) cycle(tasks []*Task) {
	if len(tasks) == 1 {
		d.line(0, tasks[0].label()+" waits for itself")
		return
	}
	labels := make([]string, len(tasks))
	for i, t := range tasks {
		labels[i] = t.label()
	}
	d.line(0, "these wait for each other: "+strings.Join(labels, ", "))
}

func (d *dump) failures(log *failureLog) {
	if earlier := log.count - len(log.last); earlier > 0 {
		d.line(0, instr.Count(earlier, "earlier failure is", "earlier failures are")+" left out")
	}
	for _, f := range log.last {
		firstLine, _, _ := strings.Cut(strings.TrimPrefix(f.named().Error(), "co: "), "\n")
		d.line(0, fmt.Sprintf("failed in frame %d: %s", f.frame, firstLine))
	}
}
