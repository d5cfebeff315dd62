package clocks

import "time"

// An Alarm is a deadline that belongs to a clock and to no owner. A clock has at most one.
// It is due before the timers of the same instant, and [Timeline.HasTimers] does not count it.
type Alarm struct {
	Ring     func() // for whoever moves the timeline to call
	Rank     uint64 // of alarms with one deadline, the lowest goes first; it must be under firstTimerOrder
	deadline deadline
}

// firstTimerOrder leaves the lower orders to alarms.
const firstTimerOrder = 1 << 48

// SetAlarm makes a the clock's alarm. It is due when the clock reads at, or now if that is past.
func (c *Clock[T]) SetAlarm(a *Alarm, at time.Duration) {
	a.deadline = deadline{latest(instant{ns: int64(at)}, c.read()), a.Rank}
	c.alarm = a
	c.refile()
}

// ClearAlarm unsets the clock's alarm, if it has one.
func (c *Clock[T]) ClearAlarm() {
	c.alarm = nil
	c.refile()
}

// hasTimers reports whether a timer is running at or below c.
func (c *Clock[T]) hasTimers() bool {
	if c.timers.first().at != never {
		return true
	}
	for _, child := range c.children {
		if child.hasTimers() {
			return true
		}
	}
	return false
}
