package anim

import (
	"cmp"
	"slices"
	"time"
)

// An alarmHeap is a binary heap with the animator that is due first at its top. When an animator's time changes, it gets
// a new entry, and the old one lapses. So sorting the heap touches no animator, and misses no cache line in a crowd.
type alarmHeap struct {
	entries []alarmEntry
	pruneAt int // the number of entries at which the lapsed ones are dropped
}

type alarmEntry struct {
	due      time.Duration
	rank     uint64
	animator *animator
}

func (e alarmEntry) lapsed() bool { return e.due != e.animator.due }

func (e alarmEntry) before(other alarmEntry) bool {
	return e.due < other.due || e.due == other.due && e.rank < other.rank
}

// first returns the first entry that has not lapsed, or else one that is due never.
func (h *alarmHeap) first() alarmEntry {
	for len(h.entries) > 0 {
		if !h.entries[0].lapsed() {
			return h.entries[0]
		}
		h.pop()
	}
	return alarmEntry{due: never}
}

func (h *alarmHeap) push(e alarmEntry) {
	if len(h.entries) >= h.pruneAt {
		h.prune()
	}
	h.entries = append(h.entries, e)
	i := len(h.entries) - 1
	for ; i > 0 && e.before(h.entries[(i-1)/2]); i = (i - 1) / 2 {
		h.entries[i] = h.entries[(i-1)/2]
	}
	h.entries[i] = e
}

func (h *alarmHeap) pop() alarmEntry {
	n := len(h.entries) - 1
	top, last := h.entries[0], h.entries[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && h.entries[child+1].before(h.entries[child]) {
			child++
		}
		if !h.entries[child].before(last) {
			break
		}
		h.entries[i], i = h.entries[child], child
	}
	h.entries[i], h.entries[n] = last, alarmEntry{}
	h.entries = h.entries[:n]
	return top
}

// prune drops lapsed entries, and those that are there twice. It sorts the rest, since a sorted slice is a heap.
func (h *alarmHeap) prune() {
	h.entries = slices.DeleteFunc(h.entries, alarmEntry.lapsed)
	slices.SortFunc(h.entries, func(a, b alarmEntry) int { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.rank, b.rank)) })
	h.entries = slices.Compact(h.entries)
	h.pruneAt = 2*len(h.entries) + 16
}
