package clocks

import "time"

// A Timeline is the time that the host gives, at the root of a tree of clocks.
type Timeline[T any] struct {
	root    Clock[T]
	tickEnd instant
}

// counts are shared by a timeline and its forks, since clocks pass between them.
type counts struct {
	moves  uint64 // how often time has moved; a reading from an earlier move is stale
	timers uint64 // the order of the last timer that was set
}

// NewTimeline returns a timeline that stands at 0.
func NewTimeline[T any]() *Timeline[T] { return newTimeline[T](&counts{timers: firstTimerOrder}) }

// Fork returns a second timeline that stands at 0. Each moves only the clocks that hang under it.
func (l *Timeline[T]) Fork() *Timeline[T] { return newTimeline[T](l.root.counts) }

func newTimeline[T any](shared *counts) *Timeline[T] {
	return &Timeline[T]{root: Clock[T]{counts: shared, scale: ratio{1, 1}}}
}

// Root returns the clock that all others of the timeline hang under.
func (l *Timeline[T]) Root() *Clock[T] { return &l.root }

// NewClock returns a clock that starts at 0 and runs with the timeline.
func (l *Timeline[T]) NewClock() *Clock[T] { return l.root.NewChild() }

// Now returns the time that has been given so far.
func (l *Timeline[T]) Now() time.Duration { return l.root.Now() }

// BeginTick allows NextDue to move time on by dt. Where dt is time.Second/r for
// a whole r up to 1,000, it counts as exactly one r-th of a second.
func (l *Timeline[T]) BeginTick(dt time.Duration) { l.tickEnd = l.tickEnd.plus(tickLength(dt)) }

// BeginTickTo allows NextDue to move time on to the end of the given frame, counted from 0 at rate a second.
// It goes no further than limit.
func (l *Timeline[T]) BeginTickTo(frame, rate int64, limit time.Duration) {
	l.tickEnd = instant{ns: frame}.times(uint64(time.Second), uint64(rate))
	if l.tickEnd.ns >= int64(limit) {
		l.tickEnd = instant{ns: int64(limit)}
	}
}

// NextDue moves every clock to the deadline of the first timer within the tick, and returns that timer, still set.
// If an alarm comes first, it unsets and returns that. When nothing is due, it moves the clocks to the end of the tick.
func (l *Timeline[T]) NextDue() (*Timer[T], *Alarm) {
	c := &l.root
	c.counts.moves++
	next, child := c.first()
	if next.at == never || l.tickEnd.before(next.at) {
		c.standAt(l.tickEnd)
		return nil, nil
	}
	// Each clock on the way down takes its own deadline, so no rounding comes between the two.
	c.standAt(next.at)
	for child != nil {
		c = child
		next, child = c.first()
		c.standAt(next.at)
	}
	if alarm := c.alarm; next.order < firstTimerOrder {
		c.ClearAlarm()
		return nil, alarm
	}
	return c.timers.entries[0].timer, nil
}

// HasTimers reports whether a timer is running. Alarms do not count.
func (l *Timeline[T]) HasTimers() bool { return l.root.hasTimers() }

// UntilNext returns the shortest tick that reaches a timer or an alarm, or false if none is running.
func (l *Timeline[T]) UntilNext() (time.Duration, bool) {
	next, _ := l.root.first()
	if next.at == never {
		return 0, false
	}
	return next.at.since(l.tickEnd).roundedUp(), true
}
