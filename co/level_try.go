package co

import "github.com/coframe/coframe/internal/instr"

func init() {
	kinds[instr.KindTry] = kind{begin: beginTry, next: endTry, unwind: unwindTry, exit: leaveChoice}
}

func beginTry(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		st.enterChoice()
		st.offerInner()
	}
}

func endTry(s *Scheduler, st *strand) bool {
	instr.Store(st.top.op.(*instr.Try).Err, nil)
	s.popLevel(st)
	return true
}

func unwindTry(s *Scheduler, st *strand) bool {
	if st.catchesAtTop() {
		instr.Store(st.top.op.(*instr.Try).Err, st.extra.raised)
		st.extra.raised = nil
		st.revive()
	}
	s.popLevel(st)
	return true
}

func (st *strand) catchesAtTop() bool { return st.fate == catching && st.top.n == catchesHere }

// raise unwinds the live strand st with an expected error, up to the nearest Try. A nil error does nothing.
func (s *Scheduler) raise(st *strand, err error) {
	if err == nil {
		return
	}
	for catcher := st; catcher != nil; catcher = catcher.parent {
		for l := range catcher.levelsOutward() {
			if l.op.Kind() == instr.KindTry {
				l.n, catcher.extras().raised = catchesHere, err
				s.catch(catcher)
				st.unwindOutTo(catcher)
				return
			}
		}
	}
	s.fail(st, err)
}
