package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A timer stands in no line. A pause stops its clock, and that is all.

func init() {
	kinds[instr.KindTimer] = kind{
		begin:     func(s *Scheduler, st *strand) { s.beginTimer(st, instr.KindTimer, st.wait.N()) },
		onlyWaits: ifPositive,
		plain:     ifPositive,
		due:       (*Scheduler).wakeOnTime,
	}
}

func (s *Scheduler) beginTimer(st *strand, as instr.Kind, d int64) {
	if d <= 0 {
		return
	}
	if d != instr.Never {
		st.setTimer(d, false)
	}
	s.park(st, as)
}

func (st *strand) setTimer(d int64, late bool) {
	st.timer.Owner = st
	st.timer.Set(st.clock(), time.Duration(d), late)
}

// wakeOnTime wakes a strand at its deadline, and notes whether it is a branch that is itself a timer.
func (s *Scheduler) wakeOnTime(st *strand) {
	if st.parent != nil {
		st.timed = true
		for l := range st.levelsOutward() {
			if !kinds[l.op.Kind()].seeThrough {
				st.timed = false
				break
			}
		}
	}
	s.push(st)
}
