package co

import (
	"cmp"
	"container/heap"
	"iter"
	"slices"
)

// A ring is a queue of strands, linked through the strands themselves. A strand is in at most one.
type ring struct{ head *strand }

func (r *ring) pushBack(st *strand) {
	if r.head == nil {
		st.ring, st.next, st.prev, r.head = r, st, st, st
		return
	}
	r.insertBefore(r.head, st)
}

// insertBefore never changes the head: to go before the head is to go last.
func (r *ring) insertBefore(at, st *strand) {
	st.ring, st.next, st.prev = r, at, at.prev
	at.prev.next, at.prev = st, st
}

func (r *ring) remove(st *strand) {
	if r.head == st {
		r.head = r.after(st)
	}
	st.prev.next, st.next.prev = st.next, st.prev
	st.ring, st.next, st.prev = nil, nil, nil
}

func (r *ring) moveToBack(st *strand) {
	if r.head == st {
		r.head = st.next
		return
	}
	st.prev.next, st.next.prev = st.next, st.prev
	r.insertBefore(r.head, st)
}

// after returns the strand behind st, or nil.
func (r *ring) after(st *strand) *strand {
	if st.next == r.head {
		return nil
	}
	return st.next
}

// takeAll empties the ring, and appends a claim for each of its strands.
func (r *ring) takeAll(claims []claim) []claim {
	for r.head != nil {
		claims = append(claims, claimOn(r.head))
		r.remove(r.head)
	}
	return claims
}

// unlink takes st out of its ring, if it is in one, even while a tick is walking that ring.
func (s *Scheduler) unlink(st *strand) {
	r := st.ring
	if r == nil {
		return
	}
	if s.ticked.nextFrame == st {
		s.ticked.nextFrame = r.after(st)
	}
	r.remove(st)
}

// A line holds the strands that wait for one thing. It is served in the order in which they began.
type line struct {
	waiting  ring
	returned *returned // nil until a strand first does
}

// returned holds the strands that have come back to a line, from a pause or a skip, and are not yet in their places.
// To find each one's place as it came would cost a walk along the line, and so be quadratic.
type returned struct {
	ring
	order claimHeap // may also hold strands that have left again
	aside []claim   // of a signal: the waiters that a pause has taken out, and some that have since come back
}

func (l *line) rare() *returned {
	if l.returned == nil {
		l.returned = new(returned)
	}
	return l.returned
}

// putBack returns st to the line, with the ticket that it has.
func (l *line) putBack(st *strand) {
	r := l.rare()
	if r.head == nil {
		r.order = nil
	}
	r.pushBack(st)
	heap.Push(&r.order, claimOn(st))
}

// first returns the one that has waited longest, or nil.
func (r *returned) first() *strand {
	if r == nil {
		return nil
	}
	if r.head == nil {
		r.order = nil
		return nil
	}
	for !r.order[0].valid() || r.order[0].strand.ring != &r.ring {
		heap.Pop(&r.order)
	}
	return r.order[0].strand
}

// first returns the strand that has waited longest, or nil.
func (l *line) first() *strand {
	first, back := l.waiting.head, l.returned.first()
	if first == nil || back != nil && back.ticket < first.ticket {
		return back
	}
	return first
}

// inOrder is first, and has the rest follow it in l.waiting. That may cost a walk along the line.
func (l *line) inOrder() *strand {
	r := &l.waiting
	at := r.head
	for st := l.returned.first(); st != nil; st = l.returned.first() {
		l.returned.remove(st)
		for at != nil && at.ticket < st.ticket {
			at = r.after(at)
		}
		if at == nil {
			r.pushBack(st)
			continue
		}
		r.insertBefore(at, st)
		if r.head == at {
			r.head = st
		}
	}
	return r.head
}

// all yields the strands in no order. The loop may take the current one out.
func (l *line) all() iter.Seq[*strand] {
	return func(yield func(*strand) bool) {
		if l.waiting.each(yield) && l.returned != nil {
			l.returned.each(yield)
		}
	}
}

func (r *ring) each(yield func(*strand) bool) bool {
	for next := r.head; next != nil; {
		st := next
		next = r.after(st)
		if !yield(st) {
			return false
		}
	}
	return true
}

// claimAll appends a claim for each strand in the line, and leaves them there.
func (l *line) claimAll(claims []claim) []claim {
	for st := l.inOrder(); st != nil; st = l.waiting.after(st) {
		claims = append(claims, claimOn(st))
	}
	return claims
}

// A claim is the right to end one wait of a strand. It lapses when that wait ends in any other way.
type claim struct {
	strand *strand
	ticket uint64
}

func claimOn(st *strand) claim { return claim{st, st.ticket} }

func (c claim) valid() bool { return c.strand.ticket == c.ticket }

func sortByTicket(claims []claim) {
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(a.ticket, b.ticket) })
}

type claimHeap []claim

func (h claimHeap) Len() int           { return len(h) }
func (h claimHeap) Less(i, j int) bool { return h[i].ticket < h[j].ticket }
func (h claimHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *claimHeap) Push(c any)        { *h = append(*h, c.(claim)) }

func (h *claimHeap) Pop() any {
	last := len(*h) - 1
	(*h)[last] = claim{}
	*h = (*h)[:last]
	return nil
}
