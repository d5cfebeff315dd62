package co

// An errand is what goes on outside the scheduler on behalf of a wait.
type errand struct {
	cancel    func()
	waiter    claim
	arrived   bool
	awaitedBy []*suspension
	number    uint64 // on a tape, or else 0

	// A job's goroutine writes these before it sends the errand back.
	store    func()
	err      error
	expected bool // err was returned, so a Try can catch it
}

// arrive takes an errand that has come back through the inbox, and is still waited for. Stage 2 then checks its wait.
func (s *Scheduler) arrive(e *errand) {
	e.arrived = true
	e.waiter.Waiter().link.Unlink()
	s.skips.stopAwaiting(e)
	s.ordinary.arrivals.Add(e.waiter)
}

func (st *strand) cancelErrand() {
	st.scheduler().skips.stopAwaiting(st.extra.errand)
	st.extra.errand.cancel()
	st.extra.errand = nil
}
