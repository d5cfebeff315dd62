// Package motions stores the motions that are under way, and gives tweens their variables.
//
// A game has thousands, so all that moving one needs lies in one slice, in the order
// of their tickets, and a tick goes through them without touching the strands that wait on them.
package motions

import (
	"math"
	"slices"

	"github.com/coframe/coframe/internal/buffers"
)

// A Store holds motions in slots. A slot that is given up stays, dead, until Tidy, Merge or Trim moves the rest.
// The zero value is empty.
type Store[T any] struct {
	slots buffers.Buffer[Motion[T]]
	dead  int // how many of the slots are dead
	found int // the slot that Find last returned

	next       int    // the slot that a walk has come to
	nextTicket uint64 // that slot's ticket
}

// Len returns the number of motions.
func (s *Store[T]) Len() int { return len(s.slots.Items) - s.dead }

// Slots returns every slot, the dead ones too. It is good until the next Add.
func (s *Store[T]) Slots() []Motion[T] { return s.slots.Items }

// Add stores a motion whose ticket is higher than all others.
func (s *Store[T]) Add(m Motion[T]) { s.slots.Add(m) }

// Find returns the slot of a motion that is in the store.
func (s *Store[T]) Find(ticket uint64) *Motion[T] {
	slots := s.slots.Items
	for i := max(s.found-1, 0); i < min(s.found+2, len(slots)); i++ { // the tweens of an All tend to end together
		if slots[i].Ticket == ticket {
			s.found = i
			return &slots[i]
		}
	}
	low, high := 0, len(slots) // slices.BinarySearchFunc would copy each slot that it looks at
	for low < high {
		middle := (low + high) / 2
		if slots[middle].Ticket < ticket {
			low = middle + 1
		} else {
			high = middle
		}
	}
	s.found = low
	return &slots[low]
}

// Take removes a motion that is in the store.
func (s *Store[T]) Take(ticket uint64) Motion[T] {
	slot := s.Find(ticket)
	m := *slot
	slot.Owner, slot.Clock, slot.Op, slot.Tween = nil, nil, nil, nil
	s.dead++
	return m
}

// Tidy drops the dead slots, if they are more than one in the given number.
func (s *Store[T]) Tidy(oneIn int) {
	if s.dead > len(s.slots.Items)/oneIn {
		s.compact()
	}
}

func (s *Store[T]) compact() {
	slots, kept := s.slots.Items, 0
	for from := 0; from < len(slots); from++ {
		to := from
		for to < len(slots) && slots[to].Owner != nil {
			to++
		}
		kept += copy(slots[kept:], slots[from:to])
		from = to
	}
	s.slots.Truncate(kept)
	s.dead = 0
}

// Merge stores motions that had been taken out. They must be in the order of their tickets.
func (s *Store[T]) Merge(returned []*Motion[T]) {
	s.compact() // or a dead slot could have the ticket of one of them
	staying := len(s.slots.Items)
	slots := slices.Grow(s.slots.Items, len(returned))[:staying+len(returned)]
	for i, m := range slices.Backward(returned) {
		for staying > 0 && slots[staying-1].Ticket > m.Ticket {
			staying--
			slots[staying+i+1] = slots[staying]
		}
		slots[staying+i] = *m
	}
	s.slots.Items = slots
}

// Any reports whether is returns true for a motion, and asks of the newest first. The function may Take the one that
// it is given. Dead slots cost once, however often Any is called. It may move the slots, as Tidy does.
func (s *Store[T]) Any(is func(*Motion[T]) bool) bool {
	s.Tidy(2)
	for i := len(s.slots.Items) - 1; i >= 0; i-- {
		switch m := &s.slots.Items[i]; {
		case m.Owner == nil && i == len(s.slots.Items)-1:
			s.slots.Truncate(i)
			s.dead--
		case m.Owner != nil && is(m):
			return true
		}
	}
	return false
}

// GoTo puts the walk at a slot.
func (s *Store[T]) GoTo(slot int) {
	s.next, s.nextTicket = slot, math.MaxUint64
	if slot < len(s.slots.Items) {
		s.nextTicket = s.slots.Items[slot].Ticket
	}
}

// Pass takes the walk past a slot. It is cheaper than GoTo, and leaves ReachedTicket lower than it is until the next of those.
func (s *Store[T]) Pass(slot int) { s.next = slot + 1 }

// Reached returns the slot that the walk has come to.
func (s *Store[T]) Reached() int { return s.next }

// ReachedTicket returns the ticket of that slot, or the highest there is at the end.
func (s *Store[T]) ReachedTicket() uint64 { return s.nextTicket }

// Trim gives back the memory that has not been needed since it was last called.
func (s *Store[T]) Trim() {
	s.compact()
	s.slots.Trim()
}

// Oversized reports whether further trims would give anything back.
func (s *Store[T]) Oversized() bool { return buffers.Oversized(s.slots.Items, s.Len()) }
