package co

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
)

// This file says where in the user's code a strand is, for failures and dumps.

const (
	tracedFrames = 48 // of a worker's stack, of which about half are the library's
	shownSteps   = 16
	longestSteps = 300 // bytes of the steps' names in an error, which must stay readable
)

// coroutine returns the innermost level of st that is the user's Seq or Machine, or nil.
func (st *strand) coroutine() *level {
	for _, l := range st.levelsOutward() {
		if kind := l.op.Kind(); kind == instr.KindFor || kind == instr.KindMachine {
			return l
		}
	}
	return nil
}

// places returns the user's functions that st is in, innermost first, or nil if it is in none.
// They have their lines only if askWorker is set, which needs the worker to be waiting in a yield.
func (s *Scheduler) places(st *strand, askWorker bool) (places []string) {
	l := st.coroutine()
	if l == nil {
		return nil
	}
	if machine, ok := l.op.(machineOp); ok {
		places = []string{fmt.Sprintf("%T", machine.Stepper)}
	}
	if askWorker && st.worker != nil {
		var callers []uintptr
		s.pool.Do(func() { callers = st.worker.Trace(tracedFrames) })
		places = append(places, usersFrames(callers)...)
	}
	if len(places) == 0 {
		places = []string{instr.SeqName(l.op.(forOp))}
	}
	return places
}

func usersFrames(callers []uintptr) (places []string) {
	frames := runtime.CallersFrames(callers)
	for more := len(callers) > 0; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if strings.HasPrefix(f.Function, "iter.Pull") {
			break
		}
		if !instr.InScript(f.Function) && !instr.InWorkers(f.Function) && !strings.HasSuffix(f.Function, "-fm") {
			places = append(places, fmt.Sprintf("%s (%s:%d)", instr.ShortName(f.Function), path.Base(f.File), f.Line))
		}
	}
	return places
}

// nearestPlace returns the innermost place of st or, for a branch with none, of the strand that yielded it.
func (s *Scheduler) nearestPlace(st *strand, askWorker bool) string {
	for ; st != nil; st = st.parent {
		if places := s.places(st, askWorker); places != nil {
			return places[0]
		}
	}
	return ""
}

// whereItFailed returns what stands between a task's label and its error.
func (s *Scheduler) whereItFailed(st *strand, err error, askWorkers bool) string {
	var names []string
	for at := st; at != nil; at = at.parent {
		names = append(at.stepNames(), names...)
		if len(names) > shownSteps {
			break
		}
	}
	where := describeSteps(names)
	for len(where) > longestSteps { // the innermost steps say most
		names = names[1:]
		where = describeSteps(append([]string{"…"}, names...))
	}
	if place := s.nearestPlace(st, askWorkers); place != "" {
		return where + ", " + place
	}
	if errors.Is(err, ErrRunaway) || errors.Is(err, ErrTooDeep) { // the instruction is all there is to tell it by
		if st.top.op != nil {
			where += ", " + instr.Shorten(st.top.instruction().String())
		}
		return where + " at " + instr.Shorten(st.wait.String())
	}
	return where
}

// describeSteps returns, for one or more names, something like `, step "quest" > "door"`.
func describeSteps(names []string) string {
	if len(names) == 0 {
		return ""
	}
	quoted := slices.Clone(names[max(len(names)-shownSteps, 0):])
	for i, name := range quoted {
		quoted[i] = instr.Quote(name)
	}
	if len(names) > shownSteps {
		quoted[0] = "…"
	}
	return ", step " + strings.Join(quoted, " > ")
}
