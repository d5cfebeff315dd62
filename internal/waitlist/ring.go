// Package waitlist keeps waiters in the order in which they began to wait.
//
// A waiter of type T holds its own [Link], so joining and leaving allocate nothing. Functions that
// return a waiter return the zero T, which is nil for a pointer, when there is none.
package waitlist

// A Link is a waiter's place in at most one [Ring]. It must not be copied while it is in one.
type Link[T any] struct {
	next, prev *Link[T]
	// Ticket orders the waiters: the lower goes first. Changing it makes the waiter's handles lapse.
	Ticket uint64
	Waiter T
	ring   *Ring[T]
}

// Ring returns the ring that the link is in, or nil.
func (l *Link[T]) Ring() *Ring[T] { return l.ring }

// Unlink takes the link out of its ring, if it is in one.
func (l *Link[T]) Unlink() {
	if l.ring != nil {
		l.ring.remove(l)
	}
}

func (l *Link[T]) waiter() (none T) {
	if l == nil {
		return none
	}
	return l.Waiter
}

// A Ring is a queue of waiters, kept as a circular doubly linked list. The zero value is empty.
type Ring[T any] struct {
	head   *Link[T]
	cursor *Link[T] // cursor is the link that a walk has come to: see List.BeginWalk.
	// reached is the cursor's waiter. Reading it a step early has the processor fetch that waiter
	// while it serves the one before. BenchmarkGenerators shows the gain.
	reached T
	length  int
}

// Len returns the number of waiters.
func (r *Ring[T]) Len() int { return r.length }

// First returns the waiter at the front.
func (r *Ring[T]) First() T { return r.head.waiter() }

// PushBack adds a link that is in no ring.
func (r *Ring[T]) PushBack(l *Link[T]) {
	if r.head == nil {
		l.ring, l.next, l.prev, r.head, r.length = r, l, l, l, 1
		return
	}
	r.insertBefore(r.head, l)
}

// insertBefore puts l before at. It never changes the head, so a link that is put before the head is the last.
func (r *Ring[T]) insertBefore(at, l *Link[T]) {
	l.ring, l.next, l.prev = r, at, at.prev
	at.prev.next, at.prev = l, l
	r.length++
}

//go:noinline
func (r *Ring[T]) remove(l *Link[T]) {
	// remove is not inlined, so that Unlink is small enough to be. Most calls of Unlink find the link in no ring.
	if r.cursor == l {
		r.walkTo(r.after(l))
	}
	if r.head == l {
		r.head = r.after(l)
	}
	l.prev.next, l.next.prev = l.next, l.prev
	l.ring, l.next, l.prev = nil, nil, nil
	r.length--
}

func (r *Ring[T]) walkTo(l *Link[T]) { r.cursor, r.reached = l, l.waiter() }

// after returns the link that follows l, or nil if l is the last.
func (r *Ring[T]) after(l *Link[T]) *Link[T] {
	if l.next == r.head {
		return nil
	}
	return l.next
}

// TakeAll empties the ring, and appends a handle for each of its waiters.
func (r *Ring[T]) TakeAll(handles []Handle[T]) []Handle[T] {
	for r.head != nil {
		handles = append(handles, r.head.Handle())
		r.remove(r.head)
	}
	return handles
}

func (r *Ring[T]) each(yield func(T) bool) bool {
	for next := r.head; next != nil; {
		l := next
		next = r.after(l)
		if !yield(l.Waiter) {
			return false
		}
	}
	return true
}
