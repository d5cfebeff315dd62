package co

import (
	"cmp"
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

// unlink takes st out of its ring, if it is in one, even while a tick is walking that ring.
func (s *Scheduler) unlink(st *strand) {
	r := st.ring
	if r == nil {
		return
	}
	if s.tick.nextFrame == st {
		s.tick.nextFrame = r.after(st)
	}
	r.remove(st)
}

// A line holds the strands that wait for one thing. It is served in the order in which they began.
type line struct {
	waiting  ring
	returned ring // from a pause, and not yet back in their places
}

// first returns the strand that has waited longest, or nil. The rest follow it in l.waiting.
func (l *line) first() *strand {
	if l.returned.head != nil {
		l.mergeReturned()
	}
	return l.waiting.head
}

func (l *line) mergeReturned() {
	r := &l.waiting
	at := r.head
	for _, c := range byTicket(l.returned.takeAll(nil)) {
		for at != nil && at.ticket < c.ticket {
			at = r.after(at)
		}
		if at == nil {
			r.pushBack(c.strand)
			continue
		}
		if r.insertBefore(at, c.strand); r.head == at {
			r.head = c.strand
		}
	}
}

// A claim is the right to end one wait of a strand. It lapses when that wait ends in any other way.
type claim struct {
	strand *strand
	ticket uint64
}

func claimOn(st *strand) claim { return claim{st, st.ticket} }

func (c claim) valid() bool { return c.strand.ticket == c.ticket }

// takeAll empties the ring, and appends a claim for each of its strands.
func (r *ring) takeAll(claims []claim) []claim {
	for r.head != nil {
		claims = append(claims, claimOn(r.head))
		r.remove(r.head)
	}
	return claims
}

// claimAll appends a claim for each strand in the line, and leaves them there.
func (l *line) claimAll(claims []claim) []claim {
	for st := l.first(); st != nil; st = l.waiting.after(st) {
		claims = append(claims, claimOn(st))
	}
	return claims
}

func byTicket(claims []claim) []claim {
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(a.ticket, b.ticket) })
	return claims
}
