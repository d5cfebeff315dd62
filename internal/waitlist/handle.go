package waitlist

import (
	"cmp"
	"slices"
)

// A Handle refers to one wait of one waiter. It lapses, which means that it refers to nothing, when the waiter's ticket changes.
// So a list of handles is safe to go through, whatever happens to the waiters meanwhile.
type Handle[T any] struct {
	link   *Link[T]
	ticket uint64
}

// Handle returns a handle on the wait that is under way.
func (l *Link[T]) Handle() Handle[T] { return Handle[T]{l, l.Ticket} }

// Waiter returns the waiter, or none if the handle has lapsed.
func (h Handle[T]) Waiter() (none T) {
	if h.link.Ticket != h.ticket {
		return none
	}
	return h.link.Waiter
}

// SortByTicket puts the longest waiter first.
func SortByTicket[T any](handles []Handle[T]) {
	slices.SortFunc(handles, func(a, b Handle[T]) int { return cmp.Compare(a.ticket, b.ticket) })
}

// A handleHeap is a heap.Interface with the lowest ticket on top.
type handleHeap[T any] []Handle[T]

func (h handleHeap[T]) Len() int           { return len(h) }
func (h handleHeap[T]) Less(i, j int) bool { return h[i].ticket < h[j].ticket }
func (h handleHeap[T]) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *handleHeap[T]) Push(x any)        { *h = append(*h, x.(Handle[T])) }

func (h *handleHeap[T]) Pop() any {
	last := len(*h) - 1
	(*h)[last] = Handle[T]{}
	*h = (*h)[:last]
	return nil
}
