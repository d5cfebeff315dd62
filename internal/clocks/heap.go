package clocks

// An entryHeap has its earliest entry first. Entries carry their own keys, and timers do not know
// their places, so sifting touches nothing but the slice. container/heap would add a call to each step.
type entryHeap[T any] []entry[T]

type entry[T any] struct {
	deadline
	timer *Timer[T]
}

// fanOut is the number of children of an entry. Four make half the levels of a binary heap, and lie side by side.
const fanOut = 4

// push adds e, and reports whether it comes first.
func (h *entryHeap[T]) push(e entry[T]) bool {
	*h = append(*h, e)
	all, i := *h, len(*h)-1
	for i > 0 {
		parent := (i - 1) / fanOut
		if !e.before(all[parent].deadline) {
			break
		}
		all[i], i = all[parent], parent
	}
	all[i] = e
	return i == 0
}

func (h *entryHeap[T]) dropFirst() {
	all, last := *h, len(*h)-1
	e := all[last]
	all[last] = entry[T]{}
	*h = all[:last]
	if last > 0 {
		h.sink(0, e)
	}
}

// restore makes a heap of entries in any order.
func (h entryHeap[T]) restore() {
	for i := (len(h)+fanOut-2)/fanOut - 1; i >= 0; i-- { // the entries after i have no children
		h.sink(i, h[i])
	}
}

// sink puts e at i or below it.
func (h entryHeap[T]) sink(i int, e entry[T]) {
	for first := i*fanOut + 1; first < len(h); first = i*fanOut + 1 {
		children := h[first:min(first+fanOut, len(h))]
		least, at := &children[0], first
		for j := 1; j < len(children); j++ {
			if child := &children[j]; child.at.ns <= least.at.ns && child.before(least.deadline) {
				least, at = child, first+j
			}
		}
		if !least.before(e.deadline) {
			break
		}
		h[i], i = *least, at
	}
	h[i] = e
}
