package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// serveFrames is stage 3. It returns true when the interpreter has something to do first, and false at the end.
//
// A strand that waits on, or only yields another Frame, is dealt with here. It is on top of
// the stack while its code runs, but stays in the line: this loop is most of a game's tick.
func (s *Scheduler) serveFrames() bool {
	t, frames := &s.tick, &s.frames.waiting
	for st := t.nextFrame; st != nil && st.ticket <= t.lastFrame; st = t.nextFrame {
		t.nextFrame = frames.after(st)
		if st.task.frozen() {
			s.setAside(st)
			continue
		}
		s.running = st
		op := st.wait.Op()
		switch over, isOver := op.(instr.Over); {
		case isOver:
			if left := int64(st.timer.Left()); left != st.count {
				st.count = left
				over(progress(left, st.wait.N()))
			}
		case st.ticket > t.began: // its first turn is in the next tick
		case op != nil:
			if !st.keepsWaiting(op) {
				s.leaveWait(st)
				return true
			}
		default:
			var in wait.Instruction
			var more bool
			if m, ok := st.top.op.(machineOp); ok {
				in, more = m.Stepper.Next()
			} else if _, ok := st.top.op.(forOp); ok && s.pool.MaySwitch() {
				s.prefetch(st.next)
				in, more = st.worker.Resume()
			} else {
				s.leaveWait(st)
				return true
			}
			if instr.Instruction(in).Op() != nil || !more || st.fate != live {
				s.leaveWait(st)
				s.take(st, in, more)
				return true
			}
			s.tickets++
			st.ticket = s.tickets
			frames.moveToBack(st)
		}
		if st.fate != live {
			return true
		}
		if s.running = nil; s.awakened.head != nil || s.toUnwind.head != nil {
			return true
		}
	}
	t.nextFrame = nil
	return false
}

// take takes what the machine or the Seq of the top level has given.
func (s *Scheduler) take(st *strand, in wait.Instruction, more bool) {
	if _, ok := st.top.op.(machineOp); ok {
		st.takeStep(in, more)
	} else {
		s.takeYield(st, in, more)
	}
}

// keepsWaiting gives a wait in the line of frames its turn.
func (st *strand) keepsWaiting(op instr.Op) bool {
	switch op := op.(type) {
	case instr.Frames:
		st.count--
		return st.count > 0
	case instr.FrameDelta:
		instr.Store(op.Elapsed, st.lap())
	case instr.Condition:
		return st.ask(op, st.lap())
	}
	return false
}

// lap returns the strand's time since the last lap.
func (st *strand) lap() time.Duration {
	now := st.clock().Now()
	dt := now - time.Duration(st.count)
	st.count = int64(now)
	return dt
}

func (s *Scheduler) beginCondition(st *strand, c instr.Condition) {
	// A Waiter is a level while it waits, so that unwinding finds its Stop.
	if _, ok := c.(instr.Custom); ok && !s.pushLevel(st, level{op: c}) {
		return
	}
	if st.ask(c, 0) && st.fate == live {
		st.count = int64(st.clock().Now())
		s.park(st, &s.frames.waiting)
	}
}

func (st *strand) ask(c instr.Condition, dt time.Duration) bool {
	if c.KeepWaiting(dt) {
		return true
	}
	if _, ok := c.(instr.Custom); ok {
		st.popLevel()
	}
	return false
}
