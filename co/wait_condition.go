package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A condition is asked in stage 3. It keeps in st.turn how long it had waited when it was last asked.
// A Custom is also a level while it waits, so that unwinding finds its Stop.

func init() {
	kinds[instr.KindCondition] = kind{begin: beginCondition, plain: always, line: framesLine, turn: askAgain}
	kinds[instr.KindCustom] = kind{
		begin: func(s *Scheduler, st *strand) {
			if s.pushLevel(st) {
				beginCondition(s, st)
			}
		},
		plain: always,
		unwind: func(s *Scheduler, st *strand) bool {
			waiter := st.top.op.(instr.Custom).Waiter
			s.popLevel(st)
			stopIfStopper(waiter)
			return true
		},
	}
}

func beginCondition(s *Scheduler, st *strand) {
	if s.keepsWaiting(st, 0) && st.fate == live {
		st.turn = 0
		s.park(st, instr.KindCondition)
	}
}

func askAgain(s *Scheduler, st *strand) {
	waited := st.waited()
	dt := waited - time.Duration(st.turn)
	st.turn = int64(waited)
	if !s.keepsWaiting(st, dt) {
		s.leaveWait(st)
	}
}

func (s *Scheduler) keepsWaiting(st *strand, dt time.Duration) bool {
	if st.wait.Op().(instr.Condition).KeepWaiting(dt) {
		return true
	}
	if st.topKind == instr.KindCustom {
		s.popLevel(st)
	}
	return false
}

func stopIfStopper[T any](user T) {
	if stopper, ok := any(user).(instr.Stopper); ok {
		stopper.Stop()
	}
}
