package co

import "github.com/coframe/coframe/internal/instr"

// An unscaledLevel's number is 1 if it is the one that took its strand off the scaled clock, and 0 inside another.
type unscaledLevel struct {
	holds[*instr.Unscaled]
	oneStep
	noCleanUp
}

func (k *unscaledLevel) begin(s *Scheduler, st *strand) {
	if !s.pushLevel(st) {
		return
	}
	if !st.inUnscaled {
		st.inUnscaled, st.top.n = true, 1
	}
	st.offer(k.top(st).Step)
}

func (*unscaledLevel) exit(_ *Scheduler, st *strand) {
	if st.top.n == 1 {
		st.inUnscaled = false
	}
}
