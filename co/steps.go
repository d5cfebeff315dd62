package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

type doStep struct {
	begins[instr.Do]
	immediate
}

func (k *doStep) begin(s *Scheduler, st *strand) {
	s.emit(hook.Calling, st)
	k.op(st)()
	if st.saving {
		endStepOfDo(s, st)
	}
}

type lazyStep struct{ immediate }

func (lazyStep) op(st *strand) instr.Builder { return st.wait.Op().(instr.Builder) }

func (k *lazyStep) begin(_ *Scheduler, st *strand) { st.offer(k.op(st).Build(st.wait.N())) }

type failStep struct {
	begins[instr.Fail]
	immediate
}

func (k *failStep) begin(s *Scheduler, st *strand) { s.raise(st, k.op(st).Err) }
