package co

import "github.com/coframe/coframe/internal/instr"

// A programLevel is a state machine of the library's own, such as the play of a clip.
type programLevel struct{ noCleanUp }

func (programLevel) top(st *strand) instr.Program { return st.top.op.(instr.Program) }

func (*programLevel) begin(s *Scheduler, st *strand) {
	if st.saving && st.bookmark().resumeMotion(st) {
		return
	}
	if s.pushLevel(st) {
		st.introduce(st.top.op)
	}
}

func (k *programLevel) exit(_ *Scheduler, st *strand) { k.top(st).Release() }

func (k *programLevel) next(s *Scheduler, st *strand) bool {
	program := k.top(st)
	if in, more := program.Next(); more {
		st.offer(in)
		return true
	}
	overtakable, ok := program.(instr.Overtakable)
	overtaken := ok && overtakable.Overtaken()
	s.popLevel(st)
	if overtaken {
		s.endOvertaken(st)
	}
	return true
}

// shown returns what the strand waits on, as the user wrote it: a program is one wait to them.
func (st *strand) shown() instr.Instruction {
	if st.topKind == instr.KindProgram {
		return st.top.instruction()
	}
	return st.wait
}
