package co

import "slices"

// Stopping has two steps. Marking runs no user code, and leaves nothing that could wake the strands.
// Unwinding runs their clean-up, and waits while any of them is running: that one takes it up at its next yield.

// unwindSoon unwinds st now or, if calls are nested too deep to run it, once the stack is empty.
func (s *Scheduler) unwindSoon(st *strand) {
	if s.tooDeep() && !s.onStack(st) {
		s.unwindLater(st)
	} else {
		s.unwindNow(st)
	}
}

func (s *Scheduler) unwindLater(st *strand) {
	if st.link.Ring() == nil && st.fate != ended {
		s.toUnwind.PushBack(&st.link)
	}
}

// unwindNow runs a strand that has something to unwind, unless it or a branch below it is running already.
func (s *Scheduler) unwindNow(st *strand) {
	if st.fate == ended || s.busy(st) {
		return
	}
	if st.fate == marked {
		st.doom()
	}
	s.push(st)
}

// busy reports whether st or a branch below it is on the stack.
func (s *Scheduler) busy(st *strand) bool {
	if s.running == nil {
		return false
	}
	return s.onStack(st) || slices.ContainsFunc(st.branches(), s.busy)
}

// unwinder returns the strand whose job it is to unwind st: the nearest that is not marked, or else the task's own.
func (st *strand) unwinder() *strand {
	for st.fate == marked && st.parent != nil {
		st = st.parent
	}
	return st
}

// unwindOutTo has st and the strands above it, up to catcher, unwind first. So a failure unwinds
// from the branch in which it happened, where a stop would begin with the last branch.
func (st *strand) unwindOutTo(catcher *strand) {
	for ; st != catcher; st = st.parent {
		st.doom()
	}
}

// abandon stops the task of the running strand, whose call runtime.Goexit is ending. A later call unwinds it.
func (s *Scheduler) abandon(st *strand) {
	s.pop()
	s.markTask(st.task)
	s.unwindLater(&st.task.strand)
}
