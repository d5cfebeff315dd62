package co

import "github.com/coframe/coframe/internal/instr"

// outermostUnscaled is the n of the level that turned the scale off, and must turn it on again.
const outermostUnscaled = 1

func init() {
	kinds[instr.KindUnscaled] = kind{
		begin: func(s *Scheduler, st *strand) {
			if !s.pushLevel(st) {
				return
			}
			if !st.unscaled {
				st.top.n, st.unscaled = outermostUnscaled, true
			}
			st.offerInner()
		},
		exit:       func(_ *Scheduler, st *strand) { st.unscaled = st.top.n != outermostUnscaled },
		seeThrough: true,
	}
}
