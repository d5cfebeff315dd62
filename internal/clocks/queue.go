package clocks

import "slices"

// A timerQueue orders the timers of one clock.
//
// A cancelled timer leaves a stale entry, which goes when it comes first or when half of the entries are stale.
type timerQueue[T any] struct {
	entries entryHeap[T] // the first is never stale
	stale   int          // how many of the entries are
}

// burst is the number of entries that a queue keeps room for, however few it has.
const burst = 8192

// first returns the deadline of the earliest timer, which is never if there is none.
func (q *timerQueue[T]) first() deadline {
	if len(q.entries) == 0 {
		return deadline{at: never}
	}
	return q.entries[0].deadline
}

// add reports whether e comes first.
func (q *timerQueue[T]) add(e entry[T]) bool { return q.entries.push(e) }

// forget notes that t has left c, the queue's clock, and reports whether it came first.
func (q *timerQueue[T]) forget(c *Clock[T], t *Timer[T]) bool {
	isStale := func(e entry[T]) bool { return e.timer.clock != c || e.timer.deadline.order != e.order }
	wasFirst := q.entries[0].timer == t
	q.stale++
	for q.stale > 0 && isStale(q.entries[0]) {
		q.stale--
		q.entries.dropFirst()
	}
	if q.stale > len(q.entries)/2 {
		q.entries, q.stale = slices.DeleteFunc(q.entries, isStale), 0
		q.entries.restore()
	}
	if cap(q.entries)/4 > max(len(q.entries), burst) {
		q.entries = append(entryHeap[T](nil), q.entries...)
	}
	return wasFirst
}
