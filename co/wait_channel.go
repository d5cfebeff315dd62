package co

import (
	"context"

	"github.com/coframe/coframe/internal/instr"
)

// A channelWait is polled in stage 2 for something that comes from another goroutine.
type channelWait struct{}

func (channelWait) op(st *strand) instr.Channel { return st.wait.Op().(instr.Channel) }

func (*channelWait) onlyParks(*strand) bool { return false }
func (*channelWait) waitList(s *Scheduler, st *strand) *waitList {
	return &s.agendaOf(st.task).channels
}

func (k *channelWait) check(s *Scheduler, st *strand) {
	if k.op(st).Poll() {
		s.leaveWait(st)
	}
}

type recvWait struct{ channelWait }

func (*recvWait) need(*strand) tickNeed { return needsItsStage }
func (*recvWait) leave(*strand)         {}

func (k *recvWait) begin(s *Scheduler, st *strand) {
	if s.mayUseChannel(st) && !k.op(st).Poll() && st.fate == live {
		s.park(st)
	}
}

// A contextWait lets the host sleep, since it can have it woken.
type contextWait struct{ channelWait }

func (k *contextWait) begin(s *Scheduler, st *strand) {
	if !s.mayUseChannel(st) || k.op(st).Poll() || st.fate != live {
		return
	}
	stop := context.AfterFunc(st.wait.Op().(instr.Context).Ctx, func() { s.inbox.Send(message{}) })
	st.extras().asyncOp = &asyncOp{cancel: func() { stop() }}
	s.park(st)
}

func (k *contextWait) need(st *strand) tickNeed {
	if k.op(st).Poll() {
		return needsItsStage
	}
	return needsNothing
}

func (*contextWait) leave(st *strand) { st.cancelAsyncOp() }
