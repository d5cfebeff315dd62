package co

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/stacks"
)

// report says what a stalled call is doing. The call may go on at any moment.
func (w *watchdog) report(lasted time.Duration) string {
	all := stacks.All()
	w.mu.Lock()
	seen := w.scheduler.snapshot()
	running := w.describe(seen)
	w.mu.Unlock()

	var text strings.Builder
	fmt.Fprintf(&text, "co: one call has lasted %v, in frame %d\n", lasted.Round(time.Millisecond), seen.frame)
	fmt.Fprintf(&text, "running: %s\nbuild: %s\n", running, build.Describe())
	for _, g := range w.goroutinesOf(seen, all) {
		fmt.Fprintf(&text, "\n%s\n", g)
	}
	return text.String()
}

// A snapshot is what was running at one moment.
type snapshot struct {
	frame   int64
	taskID  uint64 // 0 if no task was
	name    string
	strands []*strand // the running one, and then its parents
	workers []*worker
}

// snapshot reads from another goroutine, with no lock that the scheduler holds. To publish each switch would cost
// every tween an atomic store. Go's memory model lets a racing read of one word give an older value, but no other.
// So this reads each pointer once, and nothing wider than a word but the name, which the watchdog's lock guards.
//
//go:norace
func (s *Scheduler) snapshot() (seen snapshot) {
	seen.frame = s.frame
	st := s.running
	if st == nil {
		return seen
	}
	if t := st.task; t != nil {
		seen.taskID = t.id
		if x := t.extra; x != nil {
			seen.name = x.name
		}
	}
	for ; st != nil; st = st.parent {
		seen.strands = append(seen.strands, st)
		if w := st.worker; w != nil {
			seen.workers = append(seen.workers, w)
		}
	}
	return seen
}

func (w *watchdog) describe(seen snapshot) string {
	var parts, names []string
	for _, st := range slices.Backward(seen.strands) {
		for _, step := range w.steps[st] {
			names = append(names, step.name)
		}
	}
	if seen.taskID != 0 {
		parts = append(parts, taskLabel(seen.taskID, seen.name)+describeSteps(names))
	}
	if w.input != "" {
		parts = append(parts, fmt.Sprintf("input %q", w.input))
	}
	if parts == nil {
		return "no task, so perhaps a posted function, the OnError function or a tape's writer"
	}
	return strings.Join(parts, ", in ")
}

// goroutinesOf picks the goroutines that are inside the call, by the pointers that their stacks show as arguments.
// The one that is stuck comes first. The others only wait for it, and show how it was reached.
func (w *watchdog) goroutinesOf(seen snapshot, all []stacks.Goroutine) []stacks.Goroutine {
	scheduler := fmt.Sprintf("%p", w.scheduler)
	var stuck, waiting []stacks.Goroutine
	for _, g := range all {
		runsWorker := func(w *worker) bool { return g.CallsWith(instr.InWorkers, w.Mark()) }
		switch {
		case !g.CallsWith(runsUserCode, scheduler) && !slices.ContainsFunc(seen.workers, runsWorker):
		case strings.HasPrefix(g.State(), "coroutine") || instr.InWorkers(g.Innermost()):
			waiting = append(waiting, g)
		default:
			stuck = append(stuck, g)
		}
	}
	return append(stuck, waiting...)
}

// runsUserCode reports whether a function is one of those under which a scheduler calls its user's code.
// Each has the scheduler as its receiver, and still needs it after that call.
func runsUserCode(function string) bool {
	method, isOurs := strings.CutPrefix(function, reflect.TypeFor[Scheduler]().PkgPath()+".(*Scheduler).")
	return isOurs && slices.Contains([]string{"within", "driveWith", "work", "completeClose", "tickOnTape", "watchInput"}, method)
}
