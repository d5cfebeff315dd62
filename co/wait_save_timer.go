package co

// A savedTimerWait is a timer that goes on, after a load, with the time that it had left.
type savedTimerWait struct{ timerWait }

func (*savedTimerWait) begin(s *Scheduler, st *strand) {
	left := st.beginCountdown()
	if st.parent != nil && st.countdownIsDue() {
		st.setTimer(0, false)
		s.park(st)
		return
	}
	parkOnTimer(s, st, left)
}
