package co

import "github.com/coframe/coframe/internal/instr"

// A firedWait stands in the wait list of a Signal, an Event or a Queue.
type firedWait struct{}

func (firedWait) op(st *strand) firedOp { return st.wait.Op().(firedOp) }

type firedOp interface {
	instr.Op
	waiters() *waiterSet
	sort() signalSort
	ready() bool // a value is there for the taking
	receive()
}

func (k *firedWait) begin(s *Scheduler, st *strand) {
	op := k.op(st)
	waiters := op.waiters()
	if op.ready() {
		waiters.join(s, op)
		op.receive()
		return
	}
	if other := waiters.waitList.First(); other == nil || s.mayUse(other.scheduler(), st) {
		waiters.join(s, op)
		s.park(st)
	}
}

func (k *firedWait) onlyParks(st *strand) bool                   { return !k.op(st).ready() }
func (k *firedWait) waitList(_ *Scheduler, st *strand) *waitList { return &k.op(st).waiters().waitList }
func (*firedWait) leave(*strand)                                 {}

func (k *firedWait) need(st *strand) tickNeed {
	if k.op(st).ready() {
		return needsStageTwo
	}
	return needsNothing
}

func (k *firedWait) check(s *Scheduler, st *strand) {
	if op := k.op(st); op.ready() {
		s.leaveWait(st)
		op.receive()
	}
}
