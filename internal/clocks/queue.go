package clocks

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A timerQueue orders the timers of one clock.
//
// A heap of many thousands falls out of the cache between ticks. So of a crowd, only the
// earliest sixth or so is in the heap, and the rest lie unsorted until that has run out.
// The median frame of BenchmarkGame is just over 3% slower with one heap.
//
// A cancelled timer leaves a stale entry, which goes when it comes first or when half of the entries are stale.
type timerQueue[T any] struct {
	near      entryHeap[T] // empty only if far is too; the first is never stale
	far       []entry[T]   // after horizon
	horizon   int64
	nearLimit int // near may grow to this before it is divided again
	stale     int
	dice      rand.PCG // picks the horizon, which has no effect on the order
}

// crowd is the number of timers above which a queue is divided.
const crowd = 1024

// burst is the number of entries that a queue keeps room for, however few it has.
const burst = 8192

// first returns the deadline of the earliest timer, which is never if there is none.
func (q *timerQueue[T]) first() deadline {
	if len(q.near) == 0 {
		return deadline{at: never}
	}
	return q.near[0].deadline
}

// add reports whether e comes first.
func (q *timerQueue[T]) add(e entry[T]) bool {
	if len(q.far) > 0 && e.at.ns > q.horizon {
		q.far = append(q.far, e)
		return false
	}
	first := q.near.push(e)
	if len(q.near) > max(q.nearLimit, crowd) {
		q.divide()
	}
	return first
}

// forget notes that t has left c, the queue's clock, and reports whether it came first.
func (q *timerQueue[T]) forget(c *Clock[T], t *Timer[T]) bool {
	isStale := func(e entry[T]) bool { return e.timer.clock != c || e.timer.deadline.order != e.order }
	wasFirst := q.near[0].timer == t
	q.stale++
	for q.stale > 0 && isStale(q.near[0]) {
		q.stale--
		q.near.dropFirst()
		if len(q.near) == 0 && len(q.far) > 0 {
			q.divide()
		}
	}
	if q.stale > (len(q.near)+len(q.far))/2 {
		q.near, q.far, q.stale = slices.DeleteFunc(q.near, isStale), slices.DeleteFunc(q.far, isStale), 0
		q.near.restore()
	}
	if needed := max(len(q.near)+len(q.far), burst); max(cap(q.near), cap(q.far))/4 > needed {
		q.near, q.far = append(entryHeap[T](nil), q.near...), append([]entry[T](nil), q.far...)
	}
	return wasFirst
}

// divide picks a new horizon, and moves the entries that are on the wrong side of it.
func (q *timerQueue[T]) divide() {
	q.horizon = q.pickHorizon()
	q.near, q.far = q.move(q.near, q.far, false)
	q.far, q.near = q.move(q.far, q.near, true)
	q.near.restore()
	q.nearLimit = max(2*len(q.near), (len(q.near)+len(q.far))/3) // so that many adds pay for the next time
}

// pickHorizon returns a deadline that some entry has, or one after them all.
func (q *timerQueue[T]) pickHorizon() int64 {
	most := q.far
	if len(q.near) > len(most) {
		most = q.near
	}
	if len(most) <= crowd {
		return math.MaxInt64
	}
	// The sample is random, since one at even steps finds the same deadline every time in rows of timers.
	var sample [32]int64
	for i := range sample {
		sample[i] = most[q.dice.Uint64()%uint64(len(most))].at.ns
	}
	slices.Sort(sample[:])
	return sample[len(sample)/6]
}

// move takes the entries that are near, or those that are not, out of from, and appends them to to.
func (q *timerQueue[T]) move(from, to []entry[T], near bool) (left, grown []entry[T]) {
	left = from[:0]
	for i := range from {
		if (from[i].at.ns <= q.horizon) == near {
			to = append(to, from[i])
		} else {
			left = append(left, from[i])
		}
	}
	clear(from[len(left):])
	return left, to
}
