package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

type namedLevel struct {
	holds[*instr.Named]
	oneStep
	noCleanUp
}

func (k *namedLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		s.emitLevel(hook.Entered, st)
		st.offer(k.top(st).Step)
	}
}

func (*namedLevel) exit(s *Scheduler, st *strand) { s.emitLevel(hook.Left, st) }
