package co

import "github.com/coframe/coframe/internal/instr"

// A timerWait stands in no wait list. A pause stops its clock, and that is all.
type timerWait struct{ inNoList }

func (*timerWait) begin(s *Scheduler, st *strand) { parkOnTimer(s, st, st.wait.N()) }
func (*timerWait) onlyParks(st *strand) bool      { return st.wait.N() > 0 }
func (*timerWait) leave(*strand)                  {}

func parkOnTimer(s *Scheduler, st *strand, d int64) {
	if d <= 0 {
		return
	}
	if d != instr.Never {
		st.setTimer(d, false)
	}
	s.park(st)
}
