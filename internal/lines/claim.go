package lines

import (
	"cmp"
	"slices"
)

// A Claim is the right to end one wait. It lapses when the waiter's ticket changes,
// so a list of claims stays safe to go through whatever happens to the waiters meanwhile.
type Claim[T any] struct {
	link   *Link[T]
	ticket uint64
}

// Claim returns a claim on the wait that is under way.
func (l *Link[T]) Claim() Claim[T] { return Claim[T]{l, l.Ticket} }

// Waiter returns the waiter, or none if the claim has lapsed.
func (c Claim[T]) Waiter() (none T) {
	if c.link.Ticket != c.ticket {
		return none
	}
	return c.link.Waiter
}

// SortByTicket puts the longest waiter first.
func SortByTicket[T any](claims []Claim[T]) {
	slices.SortFunc(claims, func(a, b Claim[T]) int { return cmp.Compare(a.ticket, b.ticket) })
}

type claimHeap[T any] []Claim[T]

func (h claimHeap[T]) Len() int           { return len(h) }
func (h claimHeap[T]) Less(i, j int) bool { return h[i].ticket < h[j].ticket }
func (h claimHeap[T]) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *claimHeap[T]) Push(c any)        { *h = append(*h, c.(Claim[T])) }

func (h *claimHeap[T]) Pop() any {
	last := len(*h) - 1
	(*h)[last] = Claim[T]{}
	*h = (*h)[:last]
	return nil
}
