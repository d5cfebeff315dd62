package co

import "github.com/coframe/coframe/internal/instr"

// A sequenceLevel's number counts the steps that are still to begin.
type sequenceLevel struct {
	holds[*instr.Sequence]
	noCleanUp
}

func (*sequenceLevel) begin(s *Scheduler, st *strand) { s.pushLevel(st) }
func (*sequenceLevel) exit(*Scheduler, *strand)       {}

func (k *sequenceLevel) next(s *Scheduler, st *strand) bool {
	if st.top.n == 0 {
		s.popLevel(st)
		return true
	}
	steps := k.top(st).Steps
	st.offer(steps[len(steps)-int(st.top.n)])
	st.top.n--
	return true
}

// A repeatLevel's number counts the turns that are still to begin.
type repeatLevel struct {
	holds[*instr.Repeat]
	noCleanUp
}

func (k *repeatLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) && k.top(st).Endless {
		s.beginLoop(st)
	}
}

func (k *repeatLevel) exit(_ *Scheduler, st *strand) {
	if k.top(st).Endless {
		st.endLoop()
	}
}

func (k *repeatLevel) next(s *Scheduler, st *strand) bool {
	repeat := k.top(st)
	if st.top.n <= 0 && !repeat.Endless {
		s.popLevel(st)
		return true
	}
	if st.saving && repeat.Endless && st.top.n < 0 {
		st.cursor().BeginLaterTurn()
	}
	st.offer(repeat.Step)
	st.top.n--
	return true
}
