package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// An UnlessSkipped is a level that a skip unwinds to, as a failure does to a Try.
type unlessSkippedLevel struct {
	holds[*instr.UnlessSkipped]
	oneStep
}

func (k *unlessSkippedLevel) begin(s *Scheduler, st *strand) {
	if !s.pushLevel(st) {
		return
	}
	s.emitLevel(hook.Entered, st)
	if st.task.coveringSkip() == nil {
		st.offer(k.top(st).Step)
	}
}

func (*unlessSkippedLevel) unwind(s *Scheduler, st *strand) bool {
	if st.catchesAtTop() {
		st.revive()
	}
	s.popLevel(st)
	return true
}

func (*unlessSkippedLevel) exit(s *Scheduler, st *strand) { s.emitLevel(hook.Left, st) }
