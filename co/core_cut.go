package co

// As a skip begins, it cuts short the levels that must not run in it. Their strands unwind to them, and go on.

// cutForSkip does that for the tasks. It marks them all first, so that none runs again.
func (s *Scheduler) cutForSkip(tasks []*Task) {
	from := len(s.batch.Items)
	for _, t := range tasks {
		t.strand.walk(func(st *strand) {
			for i := 0; i < st.levelCount() && st.fate == live; i++ {
				if st.levelAt(i).kind().inSkip == cutIfSkipped {
					s.cutAt(st, i)
				}
			}
		})
	}
	s.drive(from, (*Scheduler).unwindIfCatching, serving)
}

// cutAt marks all that is inside a level of st, and adds st to the batch.
func (s *Scheduler) cutAt(st *strand, level int) {
	s.catchAt(st, level)
	s.batch.Add(st.link.Claim())
}

func (s *Scheduler) unwindIfCatching(st *strand) {
	if st.fate == catching {
		s.unwindNow(st)
	}
}
