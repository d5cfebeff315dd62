package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// The steps that take no time.

func init() {
	kinds[instr.KindNothing] = kind{begin: func(*Scheduler, *strand) {}}
	kinds[instr.KindDo] = kind{begin: func(s *Scheduler, st *strand) {
		s.emit(hook.Calling, st)
		st.wait.Op().(instr.Do)()
	}}
	kinds[instr.KindLazy] = kind{begin: func(_ *Scheduler, st *strand) {
		st.offer(st.wait.Op().(instr.Builder).Build(st.wait.N()))
	}}
	kinds[instr.KindFail] = kind{begin: func(s *Scheduler, st *strand) { s.raise(st, st.wait.Op().(instr.Fail).Err) }}
}
