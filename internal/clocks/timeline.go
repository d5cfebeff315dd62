package clocks

import "time"

// A Timeline is the time that the host gives, at the root of a tree of clocks.
type Timeline[T any] struct {
	moves   uint64 // how often time has moved; a reading from an earlier move is stale
	root    Clock[T]
	tickEnd instant
	timers  uint64 // how many have been set
}

// NewTimeline returns a timeline that stands at 0.
func NewTimeline[T any]() *Timeline[T] {
	l := new(Timeline[T])
	l.root = Clock[T]{timeline: l, scale: ratio{1, 1}}
	return l
}

// NewClock returns a clock that starts at 0 and runs with the timeline.
func (l *Timeline[T]) NewClock() *Clock[T] { return l.root.NewChild() }

// Now returns the time that has been given so far.
func (l *Timeline[T]) Now() time.Duration { return l.root.Now() }

// BeginTick allows NextDue to move time on by dt. Where dt is time.Second/r for
// a whole r up to 1,000, it counts as exactly one r-th of a second.
func (l *Timeline[T]) BeginTick(dt time.Duration) { l.tickEnd = l.tickEnd.plus(tickLength(dt)) }

// NextDue moves every clock to the deadline of the first timer within the tick, and returns that timer, still set.
// When there is none, it moves them to the end of the tick and returns nil.
func (l *Timeline[T]) NextDue() *Timer[T] {
	l.moves++
	c := &l.root
	next, child := c.first()
	if next.at == never || l.tickEnd.before(next.at) {
		c.standAt(l.tickEnd)
		return nil
	}
	// Each clock on the way down takes its own deadline, so no rounding comes between the two.
	for c.standAt(next.at); child != nil; c.standAt(next.at) {
		c = child
		next, child = c.first()
	}
	return c.timers.near[0].timer
}

// UntilNext returns the shortest tick that reaches a timer, or false if no timer is running.
func (l *Timeline[T]) UntilNext() (time.Duration, bool) {
	next, _ := l.root.first()
	if next.at == never {
		return 0, false
	}
	return next.at.since(l.tickEnd).roundedUp(), true
}
