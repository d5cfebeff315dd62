package co

import (
	"errors"
	"fmt"
	"math"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// The kinds of package save. A strand inside a Run has a cursor, and each step there gives it a new one.

var errSecondRun = errors.New("save.Run: this Progress is being run already: stop that task first, or give each script its own")

type savedRunLevel struct {
	begins[*progress.Run]
	holds[*openRun]
	noCleanUp
}

// An openRun takes the place of a Run's operation in its level, since the user may replace the Progress meanwhile.
type openRun struct {
	*progress.Run
	script *progress.Script
}

func (k *savedRunLevel) begin(s *Scheduler, st *strand) {
	run := k.op(st)
	script := run.Open()
	switch {
	case script.Busy != nil:
		s.fail(st, errSecondRun)
	case !script.Over && s.pushLevel(st):
		st.top.op = &openRun{run, script}
		script.Busy = func() bool { return s.busy(st) }
		st.setCursor(progress.Begin(script, st.cursor(), s.stepsOf(st.task)))
		st.offer(run.Step)
	}
}

func (k *savedRunLevel) next(s *Scheduler, st *strand) bool {
	*k.top(st).script = progress.Script{Over: true}
	s.popLevel(st)
	return true
}

func (k *savedRunLevel) exit(_ *Scheduler, st *strand) {
	k.top(st).script.Busy = nil
	st.setCursor(st.cursor().Outer)
}

type savedStepLevel struct {
	begins[*progress.Step]
	holds[*progress.Step]
	noCleanUp
}

func (k *savedStepLevel) begin(s *Scheduler, st *strand) {
	step, c := k.op(st), st.cursor()
	if c != nil {
		record, err := c.Reach(step)
		if err != nil {
			s.fail(st, err)
			return
		}
		if record.HadEnded() {
			leaveOut(s, st, step, record)
			return
		}
	}
	if !s.pushLevel(st) {
		return
	}
	s.emitLevel(hook.Entered, st)
	if c != nil {
		st.setCursor(c.Enter())
	}
	if do, ok := step.Step.Op().(instr.Do); ok && c != nil {
		do()
		k.next(s, st) // even if it has stopped its own task, or a reward would be paid twice
		return
	}
	st.offer(step.Step)
}

// leaveOut passes over a step that had ended before the save.
func leaveOut(s *Scheduler, st *strand, step *progress.Step, record *progress.Record) {
	if repeat, ok := st.top.op.(*instr.Repeat); ok && repeat.Step.Kind() == instr.KindSavedStep {
		turns := st.top.n
		if repeat.Endless {
			turns = math.MaxInt64
		}
		st.top.n -= record.LeaveOut(turns)
	}
	s.setSteps(st.task, min(s.stepsOf(st.task), st.cursor().StepsBefore()))
	if step.Value == nil {
		return
	}
	err := errors.New("the save has none, since it was a plain step then")
	if data := record.Value(); data != nil {
		err = step.Value.Decode(data)
	}
	if err != nil {
		s.fail(st, fmt.Errorf("save: cannot restore value %q: %w: give the step a new name, so that it runs again", step.Name, err))
	}
}

func (k *savedStepLevel) next(s *Scheduler, st *strand) bool {
	if step := k.top(st); st.saving {
		var data []byte
		if step.Value != nil {
			var err error
			data, err = step.Value.Encode()
			if err != nil {
				s.fail(st, fmt.Errorf("save: cannot store value %q: %w: use a type that encoding/json can write and read", step.Name, err))
				return true
			}
		}
		st.cursor().Record().End(data)
	}
	s.popLevel(st)
	return true
}

func (*savedStepLevel) exit(s *Scheduler, st *strand) {
	s.emitLevel(hook.Left, st)
	if st.saving {
		st.setCursor(st.cursor().Outer)
	}
}

// A savedTimerWait is a timer that goes on, after a load, with the time that it had left.
type savedTimerWait struct{ timerWait }

func (*savedTimerWait) begin(s *Scheduler, st *strand) {
	parkOnTimer(s, st, instr.KindSavedTimer, st.beginCountdown())
	st.runCountdown()
}

func (*savedTimerWait) leave(st *strand) { st.freezeCountdown() }
