package co

import "github.com/coframe/coframe/internal/instr"

// A wakeableWait is ended by its follower, its timer, or a skip. It has a wait list only so that a skip finds it.
type wakeableWait struct{ begins[*instr.Wakeable] }

func (k *wakeableWait) begin(s *Scheduler, st *strand) {
	k.op(st).Waiter = (*runner)(st)
	if n := st.wait.N(); n > 0 {
		st.setTimer(n, false)
	}
	s.park(st)
}

func (*wakeableWait) onlyParks(*strand) bool    { return true }
func (*wakeableWait) need(*strand) tickNeed     { return needsNothing }
func (*wakeableWait) check(*Scheduler, *strand) {}
func (k *wakeableWait) leave(st *strand)        { k.op(st).Waiter = nil }

func (*wakeableWait) waitList(s *Scheduler, st *strand) *waitList {
	return &s.agendaOf(st.task).wokenBySkip
}
