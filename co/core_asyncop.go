package co

// An asyncOp is work outside the scheduler on behalf of a wait: the goroutine of a Go or an Async, or the watch on a context.
type asyncOp struct {
	cancel    func()
	waiter    handle
	arrived   bool
	awaitedBy []*suspension // the skips that cannot go on until it has arrived
	number    uint64        // its number on the tape, or 0 if there is no tape

	// A job's goroutine writes these before it sends the asyncOp back.
	store    func()
	err      error
	expected bool // the function returned err and did not panic, so a Try can catch it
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
