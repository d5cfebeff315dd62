package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// A seqLevel is a Seq, which runs on its strand's worker.
type seqLevel struct{ holds[forOp] }

type forOp = instr.For[wait.Instruction]

func (*seqLevel) begin(s *Scheduler, st *strand) { st.uncalled = s.pushLevel(st) }
func (*seqLevel) exit(_ *Scheduler, st *strand)  { st.uncalled = false }

func (k *seqLevel) next(s *Scheduler, st *strand) bool {
	switch {
	case st.task.held():
		s.hold(st)
	case !s.pool.MaySwitch():
		return false
	case st.uncalled:
		st.uncalled = false
		if st.worker == nil {
			st.worker = s.pool.Get(st)
		}
		in, alive := st.worker.Call(Routine(k.top(st)))
		s.takeYield(st, in, alive)
	default:
		in, alive := st.worker.Resume()
		s.takeYield(st, in, alive)
	}
	return true
}

func (*seqLevel) unwind(s *Scheduler, st *strand) bool {
	switch {
	case st.uncalled || st.worker == nil: // it never began, or runtime.Goexit has unwound it
		s.popLevel(st)
	case !s.pool.MaySwitch():
		return false
	default:
		in, alive := st.worker.Refuse()
		s.takeYield(st, in, alive)
	}
	return true
}

// An ascendedStep does nothing. A worker yields it so that the interpreter looks at the strand: see Ascend.
type ascendedStep struct{ immediate }

func (*ascendedStep) begin(*Scheduler, *strand) {}

// takeYield takes what the worker has yielded for the top level.
func (s *Scheduler) takeYield(st *strand, in wait.Instruction, alive bool) {
	if !alive {
		s.pool.Forget()
		st.worker = nil
		s.popLevel(st)
		return
	}
	if _, returned := instr.Instruction(in).Op().(workers.Returned); !returned {
		st.offer(instr.Instruction(in))
		return
	}
	s.popLevel(st)
	if st.worker.Idle() {
		s.pool.Put(st.worker)
		st.worker = nil
	}
}

// Descend lets the worker call a nested Seq on the spot, whenever begin would have done no more than that.
func (st *strand) Descend() bool {
	t := st.task
	s := t.group.scheduler
	if st.fate != live || t.held() || !s.roomBelow(st) || !s.countStep(t) {
		return false
	}
	st.depth++
	return true
}

// Ascend is called when a Seq that Descend allowed has returned. It reports whether the worker may go on at once.
func (st *strand) Ascend() bool {
	st.depth--
	return st.fate == live && !st.task.held()
}
