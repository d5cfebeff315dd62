package co

import "github.com/coframe/coframe/internal/instr"

type endOfTickWait struct{ begins[instr.EndOfTick] }

func (*endOfTickWait) begin(s *Scheduler, st *strand) { s.park(st) }
func (*endOfTickWait) onlyParks(*strand) bool         { return true }
func (*endOfTickWait) waitList(s *Scheduler, st *strand) *waitList {
	return &s.agendaOf(st.task).endOfTick
}
func (*endOfTickWait) need(*strand) tickNeed { return needsItsStage }
func (*endOfTickWait) leave(*strand)         {}

func (k *endOfTickWait) check(s *Scheduler, st *strand) {
	instr.Store(k.op(st).Elapsed, st.waited())
	s.leaveWait(st)
}
