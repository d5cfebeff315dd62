package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// The waits that count ticks. They stand in the line of stage 3.

func init() {
	kinds[instr.KindFrame] = kind{
		begin:     func(s *Scheduler, st *strand) { s.park(st, instr.KindFrame) },
		onlyWaits: always, plain: always, line: framesLine,
		turn: (*Scheduler).leaveWait,
	}
	kinds[instr.KindFrames] = kind{
		begin:     beginFrames,
		onlyWaits: ifPositive, plain: ifPositive, line: framesLine,
		turn: countFrame,
	}
	kinds[instr.KindFrameDelta] = kind{
		begin:     func(s *Scheduler, st *strand) { s.park(st, instr.KindFrameDelta) },
		onlyWaits: always, plain: always, line: framesLine,
		turn: endFrameDelta,
	}
	kinds[instr.KindBudget] = kind{begin: beginBudget, free: true, plain: always}
}

func framesLine(s *Scheduler, st *strand) *line { return &s.agendaOf(st.task).frames }

// A Frames keeps the number that are left in st.turn.
func beginFrames(s *Scheduler, st *strand) {
	if st.wait.N() > 0 {
		st.turn = st.wait.N()
		s.park(st, instr.KindFrames)
	}
}

func countFrame(s *Scheduler, st *strand) {
	st.turn--
	if st.turn == 0 {
		s.leaveWait(st)
	}
}

func endFrameDelta(s *Scheduler, st *strand) {
	instr.Store(st.wait.Op().(instr.FrameDelta).Elapsed, st.waited())
	s.leaveWait(st)
}

// waited returns the strand's own time since its wait began.
func (st *strand) waited() time.Duration { return st.clock().Now() - st.since }

func beginBudget(s *Scheduler, st *strand) {
	if time.Since(processBegan)-s.callBegan >= time.Duration(st.wait.N()) {
		s.park(st, instr.KindFrame)
	}
}
