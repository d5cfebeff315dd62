package co

import (
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A fork is the state of an All, a Race, a Select or a Timeout. Its strand keeps it for the next one.
type fork struct {
	branches []*strand // those that have begun
	running  int       // those of them that have not ended
	decided  bool
	winner   int // an index, or timedOut
}

const (
	timedOut = -1
	// keptBranches is how many branches a strand keeps for use again, so that a loop of races allocates nothing.
	keptBranches = 32
)

func (s *Scheduler) beginFork(st *strand) {
	if !s.roomBelow(st) {
		s.fail(st, ErrTooDeep)
		return
	}
	if st.fork == nil {
		st.fork = new(fork)
	}
	st.fork.decided, st.phase = false, forked
}

// tendBranches takes the next step of a forked strand: it begins a branch, unwinds one, waits, or goes on.
func (s *Scheduler) tendBranches(st *strand) {
	f, op := st.fork, st.wait.Op().(*instr.Fork)
	begun := len(f.branches)
	switch {
	case st.fate != live || f.decided:
		s.closeFork(st, op)
	case begun == len(op.Branches) && f.running == 0:
		f.decided = true
	case begun == len(op.Branches) && op.Kind != instr.Timeout:
		s.rest(st, nil)
	case begun == len(op.Branches) && st.wait.N() > 0:
		st.setTimer(st.wait.N(), true)
		s.rest(st, nil)
	case st.task.held():
		s.hold(st)
	case begun < len(op.Branches):
		s.push(st.newBranch(op.Branches[begun]))
	default:
		s.decide(st, timedOut)
	}
}

func (st *strand) newBranch(step instr.Instruction) *strand {
	f := st.fork
	n := len(f.branches)
	f.branches = slices.Grow(f.branches, 1)[:n+1]
	if f.branches[n] == nil {
		f.branches[n] = new(strand)
	}
	b := f.branches[n]
	*b = strand{task: st.task, parent: st, depth: st.depth + 1, unscaled: st.unscaled, outer: b.outer, fork: b.fork}
	b.offer(step)
	f.running++
	return b
}

// closeFork unwinds the last branch that has not ended, or leaves the fork if there is none.
func (s *Scheduler) closeFork(st *strand, op *instr.Fork) {
	f := st.fork
	for last := len(f.branches) - 1; last >= 0; last-- {
		if b := f.branches[last]; b.fate != ended {
			b.fate = unwinding
			s.push(b)
			return
		}
		f.branches = f.branches[:last]
	}
	if cap(f.branches) > keptBranches {
		f.branches = nil
	}
	if st.phase = onward; st.fate == live {
		instr.Store(op.Winner, f.winner)
		instr.Store(op.TimedOut, f.winner == timedOut)
	}
}

// decide ends the fork of st. The branches that are left have lost.
func (s *Scheduler) decide(st *strand, winner int) {
	st.fork.decided, st.fork.winner = true, winner
	s.leaveWait(st)
	s.markBranches(st)
}

// endBranch tells the parent of b, which has just ended, and lets the parent go on if it can.
func (s *Scheduler) endBranch(b *strand, won bool) {
	st, f := b.parent, b.parent.fork
	b.wait = instr.Instruction{}
	f.running--
	if won {
		op := st.wait.Op().(*instr.Fork)
		if op.Kind != instr.All {
			s.decide(st, slices.Index(f.branches, b))
		} else if f.running == 0 && len(f.branches) == len(op.Branches) {
			s.decide(st, 0)
		}
	}
	if !s.onStack(st) && (st.fate != live || f.decided) {
		s.kick(st.unwinder())
	}
}

// branches returns the branches of st that have begun, some of which may have ended.
func (st *strand) branches() []*strand {
	if st.phase != forked {
		return nil
	}
	return st.fork.branches
}

// walk calls f for st and for every branch below it that has not ended.
func (st *strand) walk(f func(*strand)) {
	if st.fate == ended {
		return
	}
	f(st)
	for _, b := range st.branches() {
		b.walk(f)
	}
}
