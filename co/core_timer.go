package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

func (st *strand) setTimer(d int64, late bool) {
	st.timer.Owner = st
	st.timer.Set(st.clock(), time.Duration(d), late)
	if st.saving {
		st.bookmark().followTimer(&st.timer)
	}
}

// timerIsDue is called on an empty stack when the timer of st is due. It pushes a strand.
func (s *Scheduler) timerIsDue(st *strand) {
	switch st.waitKind {
	case instr.KindMotion:
		s.endMotion(st)
	case instr.KindTimeout:
		s.timeOut(st)
	default:
		s.wakeOnTime(st)
	}
}

func (s *Scheduler) wakeOnTime(st *strand) {
	st.noteDeadline()
	s.push(st)
}

// noteDeadline is called as a wait of st ends on a timer. It notes whether st is a branch that is itself that timer.
func (st *strand) noteDeadline() {
	if st.parent == nil {
		return
	}
	st.timed = true
	for _, l := range st.levelsOutward() {
		if l.kind().inRace == opaque {
			st.timed = false
			return
		}
	}
}

// waited returns the strand's own time since its wait began.
func (st *strand) waited() time.Duration { return st.clock().Now() - st.since }
