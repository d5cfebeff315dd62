package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// An ownWait is an instruction that this package makes, and that knows how to begin itself.
type ownWait interface {
	instr.Op
	begin(s *Scheduler, st *strand)
}

// begin starts the instruction that st has been offered. Afterwards st waits, has a new level, or goes onward.
func (s *Scheduler) begin(st *strand) {
	op, n := st.wait.Op(), st.wait.N()
	if st.task.held() && !onlyWaits(op, n) {
		s.hold(st)
		return
	}
	st.phase = onward
	if _, free := op.(instr.Budget); !free && !s.countStep(st.task) {
		s.fail(st, ErrRunaway)
		return
	}
	switch op := op.(type) {
	case nil:
		s.park(st, &s.frames.waiting)
	case instr.Frames:
		if n > 0 {
			st.count = n
			s.park(st, &s.frames.waiting)
		}
	case instr.FrameDelta:
		st.count = int64(st.clock().Now())
		s.park(st, &s.frames.waiting)
	case instr.Budget:
		if time.Since(s.callBegan) >= time.Duration(n) {
			s.park(st, &s.frames.waiting)
		}
	case instr.EndOfTick:
		s.park(st, &s.endOfTick.waiting)
	case instr.Timer:
		s.beginTimer(st, n)
	case instr.Over:
		s.beginOver(st, op, n)
	case instr.Do:
		op()
	case lazyOp:
		st.offer(instr.Instruction(op()))
	case forOp, machineOp, *instr.Sequence, *instr.Repeat, *instr.Try, *instr.Unscaled:
		s.pushLevel(st, level{op, n})
	case *instr.Fork:
		s.beginFork(st)
	case instr.Fail:
		s.raise(st, op.Err)
	case *instr.Job:
		s.beginJob(st, op)
	case ownWait:
		op.begin(s, st)
	case instr.Condition:
		s.beginCondition(st, op)
	case instr.Inlet:
		s.beginInlet(st, op)
	}
}

// onlyWaits reports whether beginning an instruction does nothing but wait. A paused
// task may begin one, since the wait stands still, and so it loses no tick on Resume.
func onlyWaits(op instr.Op, n int64) bool {
	switch op := op.(type) {
	case nil, instr.FrameDelta, instr.EndOfTick:
		return true
	case firedWait:
		return !op.ready()
	case instr.Frames, instr.Timer:
		return n > 0
	}
	return false
}

// countStep reports whether t may take one more step.
func (s *Scheduler) countStep(t *Task) bool {
	t.steps = s.stepsOf(t) + 1
	t.epoch = s.epoch
	return t.steps <= s.maxSteps
}

func (s *Scheduler) stepsOf(t *Task) int {
	if t.epoch != s.epoch {
		return 0
	}
	return t.steps
}
