package co

import (
	"iter"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A level is an instruction that is under way, and gives its strand further instructions.
// The Seqs that a worker nests on the spot are part of the level of the outermost one.
type level struct {
	op instr.Op
	n  int64 // at first the instruction's number; after that, whatever the level's kind keeps there
}

// catchesHere is the n of the level that a catching strand unwinds to.
const catchesHere = -1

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
	return true
}

// beginLevel is the begin of a kind that needs no more than its level.
func (s *Scheduler) beginLevel(st *strand) { s.pushLevel(st) }

// offerInner begins the one step that the top level wraps.
func (st *strand) offerInner() { st.offer(st.top.op.(instr.Wrapper).Inner()) }

func (s *Scheduler) popLevel(st *strand) {
	if exit := kinds[st.topKind].exit; exit != nil {
		exit(s, st)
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

// stepLevel has the top level give its next instruction or, if st is not live, clean up.
// It returns false if it must switch to a worker, and may not.
func (s *Scheduler) stepLevel(st *strand) bool {
	step := kinds[st.topKind].next
	if st.fate != live {
		step = kinds[st.topKind].unwind
	}
	switch {
	case step != nil:
		return step(s, st)
	case st.topKind == instr.NoKind:
		s.end(st)
	default:
		s.popLevel(st)
	}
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

// levelAt counts from the outermost.
func (st *strand) levelAt(i int) *level {
	if i == st.levelCount()-1 {
		return &st.top
	}
	return &st.extra.outer[i]
}

// levelsOutward begins with the innermost.
func (st *strand) levelsOutward() iter.Seq[*level] {
	return func(yield func(*level) bool) {
		for i := st.levelCount() - 1; i >= 0 && yield(st.levelAt(i)); i-- {
		}
	}
}

func (l *level) instruction() instr.Instruction { return instr.New(l.op, l.n) }

// stepNames returns the names of the steps that st is in, outermost first. It leaves out those of its parent.
func (st *strand) stepNames() (names []string) {
	for l := range st.levelsOutward() {
		if step, ok := l.op.(instr.NamedStep); ok {
			names = append(names, step.StepName())
		}
	}
	slices.Reverse(names)
	return names
}
