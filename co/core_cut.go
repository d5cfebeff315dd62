package co

// As a skip begins, it cuts short the levels that must not run in it. Their strands unwind to them, and go on.

// cutForSkip cuts those levels in the tasks of a skip. It marks them all before it unwinds any, so that none runs again.
func (s *Scheduler) cutForSkip(k *skip) {
	from := len(s.batch.Items)
	for _, t := range k.members() {
		s.cutBelow(&t.strand, k, k.steps == nil)
	}
	s.drive(from, (*Scheduler).unwindIfCatching, serving)
}

// cutBelow marks the levels to cut in st and its branches. skipped says whether st is inside what was asked to be skipped.
func (s *Scheduler) cutBelow(st *strand, k *skip, skipped bool) {
	for i := 0; i < st.levelCount() && st.fate == live; i++ {
		if how := st.levelAt(i).kind().inSkip; how == cutByAnySkip || how == cutIfSkipped && skipped {
			s.cutAt(st, i)
		}
	}
	_, asked := k.steps[st]
	for _, b := range st.branches() {
		s.cutBelow(b, k, skipped || asked)
	}
}

// cutAt marks all that is inside a level of st, and adds st to the batch.
func (s *Scheduler) cutAt(st *strand, level int) {
	s.catchAt(st, level)
	s.batch.Add(st.link.Handle())
}

func (s *Scheduler) unwindIfCatching(st *strand) {
	if st.fate == catching {
		s.unwindNow(st)
	}
}
