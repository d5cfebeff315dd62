package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// A Seq runs on its strand's worker. The level's n says whether it has been called.

type forOp = instr.For[wait.Instruction]

const called = 1

func init() {
	kinds[instr.KindFor] = kind{begin: (*Scheduler).beginLevel, next: resumeSeq, unwind: refuseSeq}
	kinds[instr.KindAscended] = kind{begin: func(*Scheduler, *strand) {}, free: true}
}

func resumeSeq(s *Scheduler, st *strand) bool {
	switch {
	case st.task.held():
		s.hold(st)
	case !s.pool.MaySwitch():
		return false
	case st.top.n == called:
		in, alive := st.worker.Resume()
		s.takeYield(st, in, alive)
	default:
		st.top.n = called
		if st.worker == nil {
			s.lendWorker(st)
		}
		in, alive := st.worker.Call(Routine(st.top.op.(forOp)))
		s.takeYield(st, in, alive)
	}
	return true
}

func (s *Scheduler) lendWorker(st *strand) {
	st.worker = s.pool.Get(st)
	if s.labellers > 0 {
		st.worker.SetLabels(s.labelsFor(st.task))
	}
}

func refuseSeq(s *Scheduler, st *strand) bool {
	switch {
	case st.top.n != called || st.worker == nil: // it never began, or runtime.Goexit has unwound it
		s.popLevel(st)
	case !s.pool.MaySwitch():
		return false
	default:
		in, alive := st.worker.Refuse()
		s.takeYield(st, in, alive)
	}
	return true
}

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

// Ascend ends a Descend.
func (st *strand) Ascend() bool {
	st.depth--
	return st.fate == live && !st.task.held()
}
