package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// An UnlessSkipped is a level that a skip unwinds to, as a failure does to a Try.

func init() {
	kinds[instr.KindUnlessSkipped] = kind{
		begin: func(s *Scheduler, st *strand) {
			if !s.pushLevel(st) {
				return
			}
			st.enterChoice()
			s.emitLevel(hook.Entered, st)
			if !st.task.skipped() {
				st.offerInner()
			}
		},
		unwind: func(s *Scheduler, st *strand) bool {
			if st.catchesAtTop() {
				st.revive()
			}
			s.popLevel(st)
			return true
		},
		exit: func(s *Scheduler, st *strand) {
			s.emitLevel(hook.Left, st)
			leaveChoice(s, st)
		},
	}
}

// dismissSkippable stops the UnlessSkipped steps of the tasks. It marks them all first, so that none runs again.
func (s *Scheduler) dismissSkippable(tasks []*Task) {
	from := len(s.batch.Items)
	for _, t := range tasks {
		t.strand.walk(func(st *strand) {
			for i := 0; i < st.levelCount() && st.fate == live; i++ {
				if st.levelAt(i).op.Kind() == instr.KindUnlessSkipped {
					s.dismissAt(st, i)
				}
			}
		})
	}
	s.drive(from, (*Scheduler).kickIfCatching, plain)
}

// dismissAt marks all that is inside a level of st, and adds st to the batch.
func (s *Scheduler) dismissAt(st *strand, depth int) {
	st.levelAt(depth).n = catchesHere
	s.catch(st)
	s.batch.Add(claimOn(st))
}

func (s *Scheduler) kickIfCatching(st *strand) {
	if st.fate == catching {
		s.kick(st)
	}
}
