package co

// An asyncOp is what goes on outside the scheduler on behalf of a wait.
type asyncOp struct {
	cancel    func()
	waiter    handle
	arrived   bool
	awaitedBy []*suspension
	number    uint64 // on a tape, or else 0

	// A job's goroutine writes these before it sends the asyncOp back.
	store    func()
	err      error
	expected bool // err was returned, so a Try can catch it
}

// arrive takes an asyncOp that has come back through the inbox, and is still waited for. Stage 2 then checks its wait.
func (s *Scheduler) arrive(e *asyncOp) {
	e.arrived = true
	e.waiter.Waiter().link.Unlink()
	s.skips.stopAwaiting(e)
	s.ordinary.arrivals.Add(e.waiter)
}

func (st *strand) cancelAsyncOp() {
	st.scheduler().skips.stopAwaiting(st.extra.asyncOp)
	st.extra.asyncOp.cancel()
	st.extra.asyncOp = nil
}
