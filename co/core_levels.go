package co

import (
	"iter"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A level is what is left of an instruction that gives its strand further instructions.
// The Seqs that a worker nests on the spot are part of the level of the outermost one.
type level struct {
	op instr.Op
	n  int64 // begins as the instruction's number; a kind of level that changes it says what it then means
}

// pushLevel makes a level of the instruction that st is beginning. If there is no room it fails st, and returns false.
func (s *Scheduler) pushLevel(st *strand) bool {
	if !s.roomBelow(st) {
		s.fail(st, ErrTooDeep)
		return false
	}
	if st.top.op != nil {
		x := st.extras()
		x.outer = append(x.outer, st.top)
	}
	st.top, st.topKind = level{st.wait.Op(), st.wait.N()}, st.wait.Kind()
	st.depth++
	if s.tapePort != nil && st.topKind == instr.KindProgram {
		s.tapePort.fingerprint.addProgram(st)
	}
	if st.saving && kinds[st.topKind].onLoad == choice {
		st.setBookmark(st.bookmark().nest(st.wait, 0))
	}
	return true
}

func (s *Scheduler) popLevel(st *strand) {
	k := &kinds[st.topKind]
	k.level.exit(s, st)
	if st.saving && k.onLoad == choice {
		st.setBookmark(st.bookmark().join(st.top.instruction()))
	}
	st.top, st.topKind = level{}, instr.NoKind
	st.depth--
	if x := st.extra; x != nil && len(x.outer) > 0 {
		last := len(x.outer) - 1
		st.top, st.topKind = x.outer[last], x.outer[last].op.Kind()
		x.outer[last] = level{}
		x.outer = x.outer[:last]
	}
}

// noCleanUp is the unwind of a level that catches nothing, and has no user code to run when it is cut short.
type noCleanUp struct{}

func (*noCleanUp) unwind(s *Scheduler, st *strand) bool {
	s.popLevel(st)
	return true
}

// oneStep is the next of a level that offers its only step as it begins.
type oneStep struct{}

func (*oneStep) next(s *Scheduler, st *strand) bool {
	s.popLevel(st)
	return true
}

func (st *strand) levelCount() int {
	switch {
	case st.top.op == nil:
		return 0
	case st.extra == nil:
		return 1
	}
	return len(st.extra.outer) + 1
}

// levelAt returns the i-th level of st, counting from the outermost.
func (st *strand) levelAt(i int) *level {
	if i == st.levelCount()-1 {
		return &st.top
	}
	return &st.extra.outer[i]
}

// levelsOutward yields the levels of st from the innermost, each with its index for levelAt.
func (st *strand) levelsOutward() iter.Seq2[int, *level] {
	return func(yield func(int, *level) bool) {
		for i := st.levelCount() - 1; i >= 0 && yield(i, st.levelAt(i)); i-- {
		}
	}
}

func (l *level) instruction() instr.Instruction { return instr.New(l.op, l.n) }
func (l *level) kind() *kind                    { return &kinds[l.op.Kind()] }

// stepNames returns the names of the steps that st is in, outermost first. It leaves out those of its parent.
func (st *strand) stepNames() (names []string) {
	for _, l := range st.levelsOutward() {
		if step, ok := l.op.(instr.NamedStep); ok {
			names = append(names, step.StepName())
		}
	}
	slices.Reverse(names)
	return names
}
