package co

import "github.com/coframe/coframe/internal/instr"

func init() {
	kinds[instr.KindSequence] = kind{begin: (*Scheduler).beginLevel, next: nextOfSequence}
	kinds[instr.KindRepeat] = kind{begin: (*Scheduler).beginLevel, next: nextOfRepeat}
}

// The n of a Sequence is the index of its next step.
func nextOfSequence(s *Scheduler, st *strand) bool {
	steps := st.top.op.(*instr.Sequence).Steps
	if st.top.n == int64(len(steps)) {
		s.popLevel(st)
		return true
	}
	st.offer(steps[st.top.n])
	st.top.n++
	return true
}

// The n of a Repeat is the number of turns that are left.
func nextOfRepeat(s *Scheduler, st *strand) bool {
	repeat := st.top.op.(*instr.Repeat)
	if st.top.n <= 0 && !repeat.Endless {
		s.popLevel(st)
		return true
	}
	st.offer(repeat.Step)
	st.top.n--
	return true
}
