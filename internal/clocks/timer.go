package clocks

import "time"

// A deadline is when a timer or an alarm is due, and its place among those that are due with it.
type deadline struct {
	at    instant
	order uint64 // of two deadlines at one instant, the lower order is due first
}

func (a deadline) before(b deadline) bool {
	if a.at.ns != b.at.ns {
		return a.at.ns < b.at.ns
	}
	if gap := a.at.fraction - b.at.fraction; gap < -noise || gap > noise {
		return gap < 0
	}
	return a.order < b.order
}

// lateBit in an order puts it after every order without it.
const lateBit = 1 << 63

// A Timer is a deadline on a clock. The zero value is not set. It must not be copied while set.
type Timer[T any] struct {
	clock    *Clock[T]
	deadline deadline
	Owner    T
}

// Set starts a timer that is not set, to be due in d >= 0 of c's time. Of timers
// with one deadline the first set is due first, but late ones follow all others.
func (t *Timer[T]) Set(c *Clock[T], d time.Duration, late bool) {
	c.counts.timers++
	t.deadline = deadline{c.read().plus(instant{ns: int64(d)}), c.counts.timers}
	if late {
		t.deadline.order |= lateBit
	}
	t.file(c)
}

func (t *Timer[T]) file(c *Clock[T]) {
	t.clock = c
	if c.timers.add(entry[T]{t.deadline, t}) {
		c.refile()
	}
}

// Clock returns the clock that the timer is set on, or nil.
func (t *Timer[T]) Clock() *Clock[T] { return t.clock }

// Running reports whether the timer is set, and will be due if the timeline goes on.
func (t *Timer[T]) Running() bool {
	return t.clock != nil && t.deadline.at != never && t.clock.Running()
}

// Cancel unsets the timer, if it is set.
func (t *Timer[T]) Cancel() {
	if t.clock != nil {
		t.unfile()
	}
}

func (t *Timer[T]) unfile() {
	c := t.clock
	t.clock = nil
	if c.timers.forget(c, t) {
		c.refile()
	}
}

// MoveTo moves a set timer to a twin of its clock. It keeps its deadline and its order.
func (t *Timer[T]) MoveTo(twin *Clock[T]) {
	t.unfile()
	t.file(twin)
}

// Due reports whether the timer is set and its clock has reached the deadline.
func (t *Timer[T]) Due() bool {
	return t.clock != nil && t.deadline.at != never && !t.clock.read().before(t.deadline.at)
}

// Left returns the time that a set timer has to go, on its own clock.
func (t *Timer[T]) Left() time.Duration { return time.Duration(t.deadline.at.ns) - t.clock.Now() }

// ExactlyLeft is Left with the fractions of a nanosecond counted, and then rounded down.
func (t *Timer[T]) ExactlyLeft() time.Duration {
	return time.Duration(t.deadline.at.since(t.clock.read()).ns)
}

// A Standing is where a timer stands among the others.
type Standing struct {
	Left         time.Duration // on its own clock, rounded down
	Fraction     float64       // of a nanosecond, which that rounding dropped
	UnscaledLeft time.Duration // on the timeline, if no clock were stopped, rounded down
	Order        uint64        // lower for one that was set earlier
	Late         bool
}

// Standing is for a timer that is set.
func (t *Timer[T]) Standing() Standing {
	left := t.deadline.at.since(t.clock.read())
	unscaled := left
	for c := t.clock; c != nil; c = c.parent {
		if c.scale.num != 0 {
			unscaled = unscaled.times(c.scale.den, c.scale.num)
		}
	}
	return Standing{
		Left: time.Duration(left.ns), Fraction: left.fraction, UnscaledLeft: time.Duration(unscaled.ns),
		Order: t.deadline.order &^ lateBit, Late: t.deadline.order&lateBit != 0,
	}
}

// ReserveOrders sets aside the places of n timers, as if they were set now, and returns the first. The rest follow it.
func (c *Clock[T]) ReserveOrders(n int) (first uint64) {
	first = c.counts.timers + 1
	c.counts.timers += uint64(n)
	return first
}

// Backdate gives a set timer a reserved place among those with its deadline. Each place is for one timer.
// It also puts back the [Standing.Fraction] that the timer had, or 0.
func (t *Timer[T]) Backdate(order uint64, fraction float64) {
	c := t.clock
	t.unfile()
	t.deadline.at = t.deadline.at.plus(instant{fraction: fraction})
	t.deadline.order = order | t.deadline.order&lateBit
	t.file(c)
}
