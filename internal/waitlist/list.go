package waitlist

import (
	"container/heap"
	"iter"
)

// A List holds the waiters for one thing, in the order of their tickets. The zero value is empty.
type List[T any] struct {
	waiting  Ring[T]
	returned *returned[T] // returned is nil until the first PutBack.
}

// returned holds the waiters that PutBack has added, until they are merged into the list by their tickets.
// To insert each at once would cost a walk along the list, and so many PutBacks would be quadratic.
type returned[T any] struct {
	Ring[T]
	order handleHeap[T] // order sorts the ring by ticket. It may also hold handles of waiters that have left the ring.
}

// Join adds a waiter whose ticket is higher than all others.
func (l *List[T]) Join(link *Link[T]) { l.waiting.PushBack(link) }

// PutBack adds a waiter that keeps an older ticket, and so goes ahead of those that began to wait after it.
func (l *List[T]) PutBack(link *Link[T]) {
	if l.returned == nil {
		l.returned = new(returned[T])
	}
	r := l.returned
	if r.head == nil {
		r.order = nil
	}
	r.PushBack(link)
	heap.Push(&r.order, link.Handle())
}

// Len returns the number of waiters.
func (l *List[T]) Len() int {
	if l.returned == nil {
		return l.waiting.length
	}
	return l.waiting.length + l.returned.length
}

// first returns the link with the lowest ticket, or nil. r may be nil.
func (r *returned[T]) first() *Link[T] {
	if r == nil {
		return nil
	}
	if r.head == nil {
		r.order = nil
		return nil
	}
	for h := r.order[0]; h.link.Ticket != h.ticket || h.link.ring != &r.Ring; h = r.order[0] {
		heap.Pop(&r.order)
	}
	return r.order[0].link
}

// First returns the waiter that has waited longest.
func (l *List[T]) First() T {
	first, back := l.waiting.head, l.returned.first()
	if first == nil || back != nil && back.Ticket < first.Ticket {
		return back.waiter()
	}
	return first.Waiter
}

// putInOrder merges l.returned into l.waiting, by ticket. That may cost a walk along the list.
func (l *List[T]) putInOrder() {
	r := &l.waiting
	at := r.head
	for link := l.returned.first(); link != nil; link = l.returned.first() {
		link.Unlink()
		for at != nil && at.Ticket < link.Ticket {
			at = r.after(at)
		}
		if at == nil {
			r.PushBack(link)
			continue
		}
		r.insertBefore(at, link)
		if r.head == at {
			r.head = link
		}
	}
}

// All yields the waiters in no order. The loop may take the current one out.
func (l *List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		if l.waiting.each(yield) && l.returned != nil {
			l.returned.each(yield)
		}
	}
}

// AppendHandles appends a handle for each waiter, in order, and leaves them in the list.
func (l *List[T]) AppendHandles(handles []Handle[T]) []Handle[T] {
	l.putInOrder()
	for link := l.waiting.head; link != nil; link = l.waiting.after(link) {
		handles = append(handles, link.Handle())
	}
	return handles
}

// BeginWalk begins an iteration from the front of the list, which goes on through Reached and Pass.
// Any waiter may leave during it, so it needs no list of handles. It does not visit waiters that are put back during it.
func (l *List[T]) BeginWalk() {
	l.putInOrder()
	l.waiting.walkTo(l.waiting.head)
}

// Reached returns the waiter that the walk has come to.
func (l *List[T]) Reached() T { return l.waiting.reached }

// Pass takes the walk past the waiter that it has reached.
func (l *List[T]) Pass() { l.waiting.walkTo(l.waiting.after(l.waiting.cursor)) }

// SendToBack moves a waiter to the end of the list. The walk must have passed it, and it must now have the highest ticket.
func (l *List[T]) SendToBack(link *Link[T]) {
	r := &l.waiting
	if r.head == link {
		r.head = link.next
		return
	}
	link.prev.next, link.next.prev = link.next, link.prev
	r.length--
	r.insertBefore(r.head, link)
}
