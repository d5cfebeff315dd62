package co

import "github.com/coframe/coframe/internal/instr"

func init() {
	kinds[instr.KindEndOfTick] = kind{
		begin:     func(s *Scheduler, st *strand) { s.park(st, instr.KindEndOfTick) },
		onlyWaits: always,
		plain:     always,
		line:      func(s *Scheduler, st *strand) *line { return &s.agendaOf(st.task).endOfTick },
		turn: func(s *Scheduler, st *strand) {
			instr.Store(st.wait.Op().(instr.EndOfTick).Elapsed, st.waited())
			s.leaveWait(st)
		},
	}
}
