package co

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/stacks"
)

// report returns the text that says what a stalled call is doing. The call may go on at any moment while it is made.
func (w *watchdog) report(lasted time.Duration) string {
	all := stacks.All()
	w.mu.Lock()
	seen := w.scheduler.snapshot()
	running := w.describe(seen)
	w.mu.Unlock()

	var text strings.Builder
	fmt.Fprintf(&text, "co: one call has lasted %v, in frame %d\n", lasted.Round(time.Millisecond), seen.frame)
	fmt.Fprintf(&text, "running: %s\nbuild: %s\n", running, build.Describe())
	stuck, waiting := w.goroutinesOfCall(seen, all)
	if len(stuck) > 1 {
		fmt.Fprintf(&text, "stuck: one of the first %d goroutines, and Go does not show which\n", len(stuck))
	}
	for _, g := range slices.Concat(stuck, waiting) {
		fmt.Fprintf(&text, "\n%s\n", g)
	}
	return text.String()
}

// A snapshot says what a scheduler was running at one moment.
type snapshot struct {
	frame   int64
	taskID  uint64         // taskID is 0 if no task was running.
	name    string         // name is the running task's name.
	groups  hook.GroupPath // groups is a copy of the path of the running task's group.
	strands []*strand      // strands has the running strand, and then its parents.
	workers []*worker      // workers has the goroutines of those strands that run coroutines.
}

// snapshot reads the scheduler from the watchdog's goroutine, and races with it on purpose.
// To publish each change of the running strand would cost every tween an atomic store.
//
// Go's memory model lets a racing read of one word give an older value, but never a value that was not written.
// So snapshot reads each pointer once. It reads nothing wider than a word, except names, which the watchdog's lock guards.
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
		if g := t.group; g != nil {
			for from, to := g.path, &seen.groups; from != nil; from, to = from.Parent, to.Parent {
				to.Name, to.Parent = from.Name, new(hook.GroupPath)
			}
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

// describe names the running task, its open steps and the tape's input, if there is one. The caller holds w.mu.
func (w *watchdog) describe(seen snapshot) string {
	var parts, names []string
	for _, st := range slices.Backward(seen.strands) {
		for _, step := range w.steps[st] {
			names = append(names, step.name)
		}
	}
	if seen.taskID != 0 {
		parts = append(parts, hook.TaskLabel(seen.taskID, seen.name, &seen.groups)+describeSteps(names))
	}
	if w.input != "" {
		parts = append(parts, fmt.Sprintf("input %q", w.input))
	}
	if parts == nil {
		return "no task, so perhaps a posted function, the OnError function or a tape's writer"
	}
	return strings.Join(parts, ", in ")
}
