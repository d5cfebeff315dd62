package co

import (
	"errors"
	"fmt"
	"math"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// mostLeftOut is how many steps a load may leave out one by one, in one call. They do not count toward MaxSteps.
const mostLeftOut = 10_000_000

// leaveOut passes over a step that had ended before the save.
func leaveOut(s *Scheduler, st *strand, step *progress.Step, record *progress.Record) {
	c := st.cursor()
	if c.CountLeftOut(s.epoch) > mostLeftOut {
		s.fail(st, fmt.Errorf("%w: the load has left out over 10 million steps, and the save says that %s ended %d times: "+
			"make its loop a save.While, or a wait.Loop of the step, which load at once", ErrRunaway, instr.Quote(step.Name), record.Ended))
		return
	}
	leaveOutLaterTurns(st, record)
	s.setSteps(st.task, min(s.stepsOf(st.task), c.StepsBefore()))
	switch step.Call {
	case progress.CallValue:
		restoreValue(s, st, step, record.Value())
	case progress.CallClip:
		c.LeaveOutClip()
	}
}

// leaveOutLaterTurns is for a step that is the whole body of a Loop or a Repeat. It leaves out at once all the
// turns that had ended, so that the time of a load does not grow with their number.
func leaveOutLaterTurns(st *strand, record *progress.Record) {
	l := enclosingLevel(st)
	if l == nil {
		return
	}
	if repeat, ok := l.op.(*instr.Repeat); ok && progress.Unwrap(repeat.Step).Kind() == instr.KindSavedStep {
		turns := l.n
		if repeat.Endless {
			turns = math.MaxInt64
		}
		l.n -= record.LeaveOut(turns)
	}
}

func restoreValue(s *Scheduler, st *strand, step *progress.Step, data []byte) {
	err := errors.New("the save has none, since it was a plain step then")
	if data != nil {
		err = step.Value.Decode(data)
	}
	if err != nil {
		s.fail(st, fmt.Errorf("save: cannot restore value %s: %w: give the step a new name, so that it runs again",
			instr.Quote(step.Name), instr.ShortError{Err: err}))
	}
}
