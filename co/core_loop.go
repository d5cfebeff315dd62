package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// An idle loop is a Loop that so far has only animated, and has not reacted to anything. Its motions count as beginning
// when it did. Otherwise each turn of a button's pulse would take the variable back from the tween of a press.

// An idleLoop is the outermost idle loop among a strand's own levels. The zero value stands for none.
type idleLoop struct {
	rank  owners.Rank
	depth int32 // the strand's depth while the loop is its top level
}

// beginLoop is called when a Loop has become the top level of st.
func (s *Scheduler) beginLoop(st *strand) {
	if x := st.extras(); x.idleLoop.rank == 0 {
		x.idleLoop = idleLoop{s.tweens.Owners.NewRank(), st.depth}
		if st.saving {
			x.idleLoop.rank = st.bookmark().rankLoop(x.idleLoop.rank)
		}
	}
	st.inIdleLoop = true
}

// endLoop is called as a Loop that is the top level of st is popped.
func (st *strand) endLoop() {
	if x := st.extra; x.idleLoop.depth == st.depth {
		x.idleLoop = idleLoop{}
	}
}

// noteInLoop is called before st begins an instruction. If that reacts to anything, the loops around it are no longer idle.
func (st *strand) noteInLoop() {
	if instr.KeepsLoopIdle(st.wait.Kind()) {
		return
	}
	for ; st != nil && st.inIdleLoop; st = st.parent {
		st.inIdleLoop = false
		if st.extra != nil {
			st.extra.idleLoop = idleLoop{}
		}
	}
}

// rankOf returns the rank of a motion that st is beginning.
func (s *Scheduler) rankOf(st *strand) owners.Rank {
	fresh := s.tweens.Owners.NewRank()
	rank := fresh
	for at := st; at != nil && at.inIdleLoop; at = at.parent {
		if x := at.extra; x != nil && x.idleLoop.rank != 0 {
			rank = x.idleLoop.rank
		}
	}
	if st.saving {
		return st.bookmark().rankMotion(st, fresh, rank)
	}
	return rank
}
