package co

import "github.com/coframe/coframe/internal/instr"

type unscaledLevel struct {
	holds[*instr.Unscaled]
	oneStep
	noCleanUp
}

func (k *unscaledLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		st.unscaledLevels++
		st.offer(k.top(st).Step)
	}
}

func (*unscaledLevel) exit(_ *Scheduler, st *strand) { st.unscaledLevels-- }
