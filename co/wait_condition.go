package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A conditionWait is asked as it begins, and then in stage 3.
type conditionWait struct{ inFrameList }

func (conditionWait) op(st *strand) instr.Condition { return st.wait.Op().(instr.Condition) }

func (*conditionWait) onlyParks(*strand) bool { return false }
func (*conditionWait) leave(*strand)          {}

func (k *conditionWait) begin(s *Scheduler, st *strand) {
	if k.keepsWaiting(s, st, 0) && st.fate == live {
		s.parkAs(st, instr.KindCondition) // a Custom waits as a condition too
	}
}

func (k *conditionWait) check(s *Scheduler, st *strand) {
	waited := st.waited()
	dt := waited - time.Duration(st.counted)
	st.counted = int64(waited)
	if !k.keepsWaiting(s, st, dt) {
		s.leaveWait(st)
	}
}

func (k *conditionWait) keepsWaiting(s *Scheduler, st *strand, dt time.Duration) bool {
	if k.op(st).KeepWaiting(dt) {
		return true
	}
	if st.topKind == instr.KindCustom { // popped at once, or a stop could call Stop on a Waiter that has ended
		s.popLevel(st)
	}
	return false
}

// A customLevel lies under the conditionWait of a Custom, so that unwinding finds its Stop.
type customLevel struct {
	holds[instr.Custom]
	oneStep
	condition conditionWait
}

func (k *customLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		k.condition.begin(s, st)
	}
}

func (k *customLevel) unwind(s *Scheduler, st *strand) bool {
	waiter := k.top(st).Waiter
	s.popLevel(st)
	stopIfStopper(waiter)
	return true
}

func (*customLevel) exit(*Scheduler, *strand) {}
