package co

// A savedTimerWait is a timer that goes on, after a load, with the time that it had left.
type savedTimerWait struct{ timerWait }

func (*savedTimerWait) begin(s *Scheduler, st *strand) {
	if !st.saving {
		parkOnTimer(s, st, st.wait.N())
		return
	}
	c := st.cursor()
	left, err := c.BeginTimer(st.wait)
	switch {
	case err != nil:
		s.fail(st, err)
	case st.parent != nil && c.CountdownIsDue(): // the other branches must begin first, since their timers may be due before it
		st.setTimer(0, false)
		s.park(st)
	default:
		parkOnTimer(s, st, int64(left))
	}
}
