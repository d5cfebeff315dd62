package co

import (
	"context"

	"github.com/coframe/coframe/internal/instr"
)

// An inlet is polled in stage 2 for something that comes from another goroutine.

func init() {
	kinds[instr.KindRecv] = kind{
		begin: func(s *Scheduler, st *strand) {
			if !st.poll() && st.fate == live {
				s.park(st, instr.KindRecv)
			}
		},
		plain: always, line: inletsLine, turn: pollAgain,
	}
	kinds[instr.KindContext] = kind{
		begin: beginContext,
		plain: always, line: inletsLine, turn: pollAgain,
		sleeps: func(st *strand) bool { return !st.poll() },
		leave:  cancelErrand,
	}
}

func inletsLine(s *Scheduler, st *strand) *line { return &s.agendaOf(st.task).inlets }

func (st *strand) poll() bool { return st.wait.Op().(instr.Inlet).Poll() }

func pollAgain(s *Scheduler, st *strand) {
	if st.poll() {
		s.leaveWait(st)
	}
}

func beginContext(s *Scheduler, st *strand) {
	if st.poll() || st.fate != live {
		return
	}
	stop := context.AfterFunc(st.wait.Op().(instr.Context).Ctx, func() { s.inbox.Send(message{}) })
	st.extras().errand = &errand{cancel: func() { stop() }}
	s.park(st, instr.KindContext)
}
