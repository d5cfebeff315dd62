// Package factors keeps the product of numbers that come and go in any order.
//
// To divide the product by a factor that leaves would gather rounding errors, and could not undo a factor of 0.
// To multiply all the factors again at each change would be quadratic. So they are the leaves of a tree of partial products.
package factors

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A Factor is a finite number, 0 or more, together with the holder that added it.
type Factor[H any] struct {
	Value   float64
	Holder  H
	ignored bool // ignored makes the factor count as 1.
	slot    int  // slot is the index of the factor in its set.
}

// A Set is a product of factors. The zero value is empty.
type Set[H any] struct {
	slots []*Factor[H] // slots has the factors, oldest first, with nil for each that has been removed.
	live  int          // live counts the slots that are not nil.
	tree  []float64    // In tree, node i is the product of nodes 2i and 2i+1. Its second half has the value of each slot.
}

// Len returns the number of factors.
func (s *Set[H]) Len() int { return s.live }

// All yields the factors, oldest first.
func (s *Set[H]) All() iter.Seq[*Factor[H]] {
	return func(yield func(*Factor[H]) bool) {
		for _, f := range s.slots {
			if f != nil && !yield(f) {
				return
			}
		}
	}
}

// Times returns x times the factors that count.
func (s *Set[H]) Times(x float64) float64 {
	if s.live == 0 {
		return x
	}
	return times(x, s.tree[1])
}

// times multiplies, and stops at the largest finite number, since an infinity times a later 0 would be NaN.
func times(a, b float64) float64 { return min(a*b, math.MaxFloat64) }

// Add puts f in the set. If it does not count, it stands for 1 until the next Recount.
func (s *Set[H]) Add(f *Factor[H], counts bool) {
	if len(s.slots) == len(s.tree)/2 {
		s.rebuild()
	}
	f.slot, f.ignored = len(s.slots), !counts
	s.slots = append(s.slots, f)
	s.live++
	s.set(f.slot, f.weight())
}

// Remove takes f out again.
func (s *Set[H]) Remove(f *Factor[H]) {
	s.slots[f.slot] = nil
	s.live--
	s.set(f.slot, 1)
}

// Recount asks afresh which of the factors count.
func (s *Set[H]) Recount(counts func(holder H) bool) {
	for f := range s.All() {
		f.ignored = !counts(f.Holder)
	}
	s.rebuild()
}

func (f *Factor[H]) weight() float64 {
	if f.ignored {
		return 1
	}
	return f.Value
}

func (s *Set[H]) set(slot int, value float64) {
	i := len(s.tree)/2 + slot
	for s.tree[i] = value; i > 1; i /= 2 {
		s.tree[i/2] = times(s.tree[i], s.tree[i^1])
	}
}

// rebuild drops the empty slots, and makes a tree with room for at least twice the factors that are left.
func (s *Set[H]) rebuild() {
	s.slots = slices.DeleteFunc(s.slots, func(f *Factor[H]) bool { return f == nil })
	leaves := 2 << bits.Len(uint(s.live))
	if len(s.tree) != 2*leaves {
		s.tree = make([]float64, 2*leaves)
	}
	for i := range leaves {
		s.tree[leaves+i] = 1
	}
	for i, f := range s.slots {
		f.slot, s.tree[leaves+i] = i, f.weight()
	}
	for i := leaves - 1; i > 0; i-- {
		s.tree[i] = times(s.tree[2*i], s.tree[2*i+1])
	}
}
