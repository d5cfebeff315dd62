package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// The waits that count ticks.

type frameWait struct{ inFrameList }

func (*frameWait) begin(s *Scheduler, st *strand) { s.parkAs(st, instr.KindFrame) } // a Budget too
func (*frameWait) onlyParks(*strand) bool         { return true }
func (*frameWait) check(s *Scheduler, st *strand) { s.leaveWait(st) }
func (*frameWait) leave(*strand)                  {}

type framesWait struct{ inFrameList }

func (*framesWait) onlyParks(st *strand) bool { return st.wait.N() > 0 }
func (*framesWait) leave(*strand)             {}

func (*framesWait) begin(s *Scheduler, st *strand) {
	if st.wait.N() > 0 {
		s.park(st)
	}
}

func (*framesWait) check(s *Scheduler, st *strand) {
	st.counted++
	if st.counted == st.wait.N() {
		s.leaveWait(st)
	}
}

type frameDeltaWait struct {
	begins[instr.FrameDelta]
	inFrameList
}

func (*frameDeltaWait) begin(s *Scheduler, st *strand) { s.park(st) }
func (*frameDeltaWait) onlyParks(*strand) bool         { return true }
func (*frameDeltaWait) leave(*strand)                  {}

func (k *frameDeltaWait) check(s *Scheduler, st *strand) {
	instr.Store(k.op(st).Elapsed, st.waited())
	s.leaveWait(st)
}

// A budgetWait is a frameWait once the budget is spent.
type budgetWait struct{ frameWait }

func (*budgetWait) onlyParks(*strand) bool { return false }

func (k *budgetWait) begin(s *Scheduler, st *strand) {
	spent := time.Since(processBegan)-s.callBegan >= time.Duration(st.wait.N())
	if s.tapePort != nil {
		spent = s.tapePort.tape.BudgetSpent(spent)
	}
	if spent {
		k.frameWait.begin(s, st)
	}
}
