package clocks

import "time"

// Upcoming appends timers that will be due within the given time, and within this tick, in no order, until the slice
// is full. It is only a hint: it may leave some out, and may give some that have been cancelled.
func (l *Timeline[T]) Upcoming(timers []*Timer[T], within time.Duration) []*Timer[T] {
	end := l.root.read().plus(instant{ns: int64(within)})
	if l.tickEnd.before(end) {
		end = l.tickEnd
	}
	return l.root.upcoming(timers, end)
}

func (c *Clock[T]) upcoming(timers []*Timer[T], end instant) []*Timer[T] {
	return c.children.upcoming(c.timers.entries.upcoming(timers, 0, end), 0, end)
}

// upcoming looks at entry i and those below it.
func (h entryHeap[T]) upcoming(timers []*Timer[T], i int, end instant) []*Timer[T] {
	if i >= len(h) || h[i].at.ns > end.ns || len(timers) == cap(timers) {
		return timers
	}
	timers = append(timers, h[i].timer)
	for child := i*fanOut + 1; child <= i*fanOut+fanOut; child++ {
		timers = h.upcoming(timers, child, end)
	}
	return timers
}

func (h clockHeap[T]) upcoming(timers []*Timer[T], i int, end instant) []*Timer[T] {
	if i >= len(h) || h[i].due.at.ns > end.ns || len(timers) == cap(timers) {
		return timers
	}
	timers = h[i].upcoming(timers, h[i].readingAt(end))
	return h.upcoming(h.upcoming(timers, 2*i+1, end), 2*i+2, end)
}
