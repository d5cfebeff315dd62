package co

import (
	"context"

	"github.com/coframe/coframe/internal/instr"
)

// An inlet is polled in stage 2 for something that comes from another goroutine.
type inlet struct{}

func (inlet) op(st *strand) instr.Inlet { return st.wait.Op().(instr.Inlet) }

func (*inlet) onlyParks(*strand) bool              { return false }
func (*inlet) line(s *Scheduler, st *strand) *line { return &s.agendaOf(st.task).inlets }

func (k *inlet) check(s *Scheduler, st *strand) {
	if k.op(st).Poll() {
		s.leaveWait(st)
	}
}

type recvWait struct{ inlet }

func (*recvWait) need(*strand) tickNeed { return needsItsStage }
func (*recvWait) leave(*strand)         {}

func (k *recvWait) begin(s *Scheduler, st *strand) {
	if !k.op(st).Poll() && st.fate == live {
		s.park(st)
	}
}

// A contextWait lets the host sleep, since it can have it woken.
type contextWait struct{ inlet }

func (k *contextWait) begin(s *Scheduler, st *strand) {
	if k.op(st).Poll() || st.fate != live {
		return
	}
	stop := context.AfterFunc(st.wait.Op().(instr.Context).Ctx, func() { s.inbox.Send(message{}) })
	st.extras().errand = &errand{cancel: func() { stop() }}
	s.park(st)
}

func (k *contextWait) need(st *strand) tickNeed {
	if k.op(st).Poll() {
		return needsItsStage
	}
	return needsNothing
}

func (*contextWait) leave(st *strand) { st.cancelErrand() }
