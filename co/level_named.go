package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

func init() {
	kinds[instr.KindNamed] = kind{
		begin: func(s *Scheduler, st *strand) {
			if s.pushLevel(st) {
				s.emitLevel(hook.Entered, st)
				st.offerInner()
			}
		},
		// A name must change nothing, so it does not hold a paused task that the step inside would not.
		onlyWaits:  always,
		exit:       func(s *Scheduler, st *strand) { s.emitLevel(hook.Left, st) },
		seeThrough: true,
	}
}
