package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// A savedTurnsLevel is the loop inside a save.While. Its number counts the turns that have begun.
type savedTurnsLevel struct {
	holds[progress.Turns]
	noCleanUp
}

func (*savedTurnsLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) && st.saving {
		st.top.n = st.cursor().Turns().Ended
	}
}

func (k *savedTurnsLevel) next(s *Scheduler, st *strand) bool {
	switch turns := k.top(st); {
	case st.task.held():
		s.hold(st)
	case st.cursor().Turns().Admit(turns.While.Cond):
		st.top.n++
		st.offer(instr.New(turns.Turn(st.top.n), 0))
	default:
		s.popLevel(st)
	}
	return true
}

func (*savedTurnsLevel) exit(*Scheduler, *strand) {}
