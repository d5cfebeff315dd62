package clocks

import (
	"math"
	"slices"
)

// A timerQueue orders the timers of one clock.
//
// A heap of many thousands falls out of the cache between ticks. So of a crowd, only the
// earliest sixth or so is in the heap, and the rest lie unsorted until that has run out.
//
// A cancelled timer leaves a stale entry, which goes when it comes first or when half of the entries are stale.
type timerQueue[T any] struct {
	near    entryHeap[T] // empty only if far is too; the first is never stale
	far     []entry[T]   // after horizon
	horizon int64
	roomy   int // near may grow to this before it is divided again
	stale   int
}

// crowd is the number of timers above which a queue is divided.
const crowd = 1024

// add reports whether e comes first.
func (q *timerQueue[T]) add(e entry[T]) bool {
	if len(q.far) > 0 && e.at.ns > q.horizon {
		q.far = append(q.far, e)
		return false
	}
	first := q.near.push(e)
	if len(q.near) > max(q.roomy, crowd) {
		q.divide()
	}
	return first
}

// forget notes that t has left c, the queue's clock, and reports whether it came first.
func (q *timerQueue[T]) forget(c *Clock[T], t *Timer[T]) bool {
	isStale := func(e entry[T]) bool { return e.timer.clock != c || e.timer.alarm.order != e.order }
	wasFirst := q.near[0].timer == t
	for q.stale++; q.stale > 0 && isStale(q.near[0]); q.stale-- {
		if q.near.dropFirst(); len(q.near) == 0 && len(q.far) > 0 {
			q.divide()
		}
	}
	if q.stale > (len(q.near)+len(q.far))/2 {
		q.near, q.far, q.stale = slices.DeleteFunc(q.near, isStale), slices.DeleteFunc(q.far, isStale), 0
		q.near.restore()
	}
	return wasFirst
}

// divide deals all the entries afresh between near and far.
func (q *timerQueue[T]) divide() {
	q.far = append(q.far, q.near...)
	clear(q.near)
	all := q.far
	q.near, q.far, q.horizon = q.near[:0], all[:0], horizonOf(all)
	for i := range all {
		if all[i].at.ns <= q.horizon {
			q.near = append(q.near, all[i])
		} else {
			q.far = append(q.far, all[i])
		}
	}
	clear(all[len(q.far):])
	q.near.restore()
	q.roomy = max(2*len(q.near), len(all)/3) // so that many adds pay for the next time
}

func horizonOf[T any](all []entry[T]) int64 {
	if len(all) <= crowd {
		return math.MaxInt64
	}
	var sample [32]int64
	for i := range sample {
		sample[i] = all[len(all)/len(sample)*i].at.ns
	}
	slices.Sort(sample[:])
	return sample[len(sample)/6]
}
