package co

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// The levels of package save. A strand inside a Run has a cursor, which keeps the record and makes the checks.

// recorded is the n of a step that is inside a Run, and so has a cursor of its own.
const recorded = 1

func init() {
	kinds[instr.KindSavedRun] = kind{begin: beginRun, plain: always, next: endRun, exit: leaveRun}
	kinds[instr.KindSavedStep] = kind{begin: beginStep, next: nextOfStep, exit: leaveStep, seeThrough: true}
	kinds[instr.KindSavedTimer] = kind{
		begin: func(s *Scheduler, st *strand) {
			s.beginTimer(st, instr.KindSavedTimer, st.beginCountdown())
			st.runCountdown()
		},
		onlyWaits: ifPositive, due: (*Scheduler).wakeOnTime, leave: freezeCountdown,
	}
}

func (st *strand) cursor() *progress.Cursor {
	if !st.saving {
		return nil
	}
	return st.extra.cursor
}

func (st *strand) setCursor(c *progress.Cursor) { st.extras().cursor, st.saving = c, c != nil }

var errSecondRun = errors.New("save.Run: this Progress is being run already: stop that task first, or give each script its own")

// A runLevel takes the place of a Run's op on the stack, since the user may replace the Progress meanwhile.
type runLevel struct {
	*progress.Run
	script *progress.Script
}

func beginRun(s *Scheduler, st *strand) {
	run := st.wait.Op().(*progress.Run)
	script := run.Open()
	switch {
	case script.Busy != nil:
		s.fail(st, errSecondRun)
	case !script.Over && s.pushLevel(st):
		st.top.op = &runLevel{run, script}
		script.Busy = func() bool { return s.busy(st) }
		st.setCursor(progress.Begin(script, st.cursor(), s.stepsOf(st.task)))
		st.offerInner()
	}
}

func endRun(s *Scheduler, st *strand) bool {
	*st.top.op.(*runLevel).script = progress.Script{Over: true}
	s.popLevel(st)
	return true
}

func leaveRun(_ *Scheduler, st *strand) {
	st.top.op.(*runLevel).script.Busy = nil
	st.setCursor(st.cursor().Outer)
}

func beginStep(s *Scheduler, st *strand) {
	step, c := st.wait.Op().(*progress.Step), st.cursor()
	if c != nil {
		record, err := c.Reach(step)
		if err != nil {
			s.fail(st, err)
			return
		}
		if record.HadEnded() {
			s.leaveOut(st, step, record)
			return
		}
	}
	if !s.pushLevel(st) {
		return
	}
	s.emitLevel(hook.Entered, st)
	if c != nil {
		st.top.n = recorded
		st.setCursor(c.Enter())
	}
	if do, ok := step.Step.Op().(instr.Do); ok && c != nil {
		do()
		nextOfStep(s, st) // even if it has stopped its own task, or a reward would be paid twice
		return
	}
	st.offerInner()
}

// leaveOut passes over a step that had ended before the save.
func (s *Scheduler) leaveOut(st *strand, step *progress.Step, record *progress.Record) {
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

func nextOfStep(s *Scheduler, st *strand) bool {
	if step := st.top.op.(*progress.Step); st.top.n == recorded {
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

func leaveStep(s *Scheduler, st *strand) {
	s.emitLevel(hook.Left, st)
	if st.top.n == recorded {
		st.setCursor(st.cursor().Outer)
	}
}

// passPlainWait fails st, and returns false, if it may not begin its wait.
func (s *Scheduler) passPlainWait(st *strand) bool {
	err := st.cursor().PassWait(st.wait)
	if err != nil {
		s.fail(st, err)
	}
	return err == nil
}

// enterChoice and leaveChoice bracket a level whose outcome a load cannot know.
func (st *strand) enterChoice() {
	if st.saving {
		st.setCursor(st.cursor().Nest(st.top.instruction(), 0))
	}
}

func leaveChoice(_ *Scheduler, st *strand) {
	if st.saving {
		st.setCursor(st.cursor().Join(st.top.instruction()))
	}
}

// beginCountdown returns how long the Timer or the Timeout that st is beginning has to go.
func (st *strand) beginCountdown() int64 {
	if !st.saving {
		return st.wait.N()
	}
	return int64(st.cursor().BeginCountdown(time.Duration(st.wait.N())))
}

// runCountdown is called once the timer is set.
func (st *strand) runCountdown() {
	if c := st.cursor(); c != nil && c.Countdown != nil && st.timer.Clock() != nil {
		c.Countdown.Running = &st.timer
	}
}

func freezeCountdown(_ *Scheduler, st *strand) {
	if c := st.cursor(); c != nil && c.Countdown != nil {
		c.Countdown.Freeze()
	}
}

func (st *strand) endCountdown() {
	if st.saving {
		st.cursor().EndCountdown()
	}
}
