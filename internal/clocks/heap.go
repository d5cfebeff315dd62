package clocks

import "slices"

// A timerHeap orders the timers of one clock.
//
// Entries carry their own keys, and timers do not know their places, so sifting touches nothing but the slice.
// A cancelled timer leaves a stale entry, which goes when it comes first or when half of the entries are stale.
type timerHeap[T any] struct {
	entries []entry[T] // the first is never stale
	stale   int
}

type entry[T any] struct {
	alarm
	timer *Timer[T]
}

// fanOut is the number of children of an entry. Four make half the levels of a binary heap, and lie side by side.
const fanOut = 4

func (e *entry[T]) staleOn(c *Clock[T]) bool {
	return e.timer.clock != c || e.timer.alarm.order != e.order
}

// push adds e, and reports whether it comes first.
func (h *timerHeap[T]) push(e entry[T]) bool {
	h.entries = append(h.entries, e)
	i := len(h.entries) - 1
	for i > 0 {
		parent := (i - 1) / fanOut
		if !e.before(h.entries[parent].alarm) {
			break
		}
		h.entries[i], i = h.entries[parent], parent
	}
	h.entries[i] = e
	return i == 0
}

// forget notes that t has left c, the heap's clock, and reports whether it came first.
func (h *timerHeap[T]) forget(c *Clock[T], t *Timer[T]) bool {
	wasFirst := h.entries[0].timer == t
	h.stale++
	for h.stale > 0 && h.entries[0].staleOn(c) {
		h.dropFirst()
		h.stale--
	}
	if h.stale > len(h.entries)/2 {
		h.entries = slices.DeleteFunc(h.entries, func(e entry[T]) bool { return e.staleOn(c) })
		h.stale = 0
		for i := len(h.entries) - 1; i >= 0; i-- {
			h.sink(i, h.entries[i])
		}
	}
	return wasFirst
}

func (h *timerHeap[T]) dropFirst() {
	last := len(h.entries) - 1
	e := h.entries[last]
	h.entries[last] = entry[T]{}
	if h.entries = h.entries[:last]; last > 0 {
		h.sink(0, e)
	}
}

// sink puts e at i or below it.
func (h *timerHeap[T]) sink(i int, e entry[T]) {
	entries := h.entries
	for first := i*fanOut + 1; first < len(entries); first = i*fanOut + 1 {
		children := entries[first:min(first+fanOut, len(entries))]
		least, leastNS := 0, children[0].at.ns
		for j := 1; j < len(children); j++ {
			// Which is earlier is a coin toss, which the processor would often guess wrong. So no branch depends on it.
			ns := children[j].at.ns
			earlier := int((ns - leastNS) >> 63) // all ones, or 0
			if ns == leastNS && children[j].before(children[least].alarm) {
				earlier = -1
			}
			least, leastNS = least+(j-least)&earlier, min(leastNS, ns)
		}
		if !children[least].before(e.alarm) {
			break
		}
		entries[i], i = children[least], first+least
	}
	entries[i] = e
}
