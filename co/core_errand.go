package co

// An errand is what goes on outside the scheduler on behalf of a wait.
type errand struct {
	cancel    func()
	waiter    claim
	arrived   bool
	awaitedBy []*suspension

	// A job's goroutine writes these before it sends the errand back.
	store    func()
	err      error
	expected bool // err was returned, so a Try can catch it
}

// arrive takes an errand that has come back through the inbox. Stage 2 then checks its wait.
func (s *Scheduler) arrive(e *errand) {
	if st := e.waiter.Waiter(); st != nil {
		e.arrived = true
		st.link.Unlink()
		s.skips.stopAwaiting(e)
		s.ordinary.arrivals.Add(e.waiter)
	}
}

func (st *strand) cancelErrand() {
	st.scheduler().skips.stopAwaiting(st.extra.errand)
	st.extra.errand.cancel()
	st.extra.errand = nil
}
