package cotrace

import "iter"

// A ring is a buffer of fixed size, in which a new item replaces the oldest.
type ring[T any] struct {
	items  []T
	size   int
	oldest int
	added  int64 // added counts all the items ever added, and so is the number of the newest.
}

// next returns the place for a new item.
func (r *ring[T]) next() *T {
	r.added++
	if len(r.items) < r.size {
		r.items = append(r.items, *new(T))
		return &r.items[len(r.items)-1]
	}
	item := &r.items[r.oldest]
	r.oldest++
	if r.oldest == r.size {
		r.oldest = 0
	}
	return item
}

// numbered returns the nth item ever added, counting from 1. It returns nil if there is none, or if it has been replaced.
func (r *ring[T]) numbered(n int64) *T {
	if n < 1 || r.added-n >= int64(len(r.items)) {
		return nil
	}
	i := r.oldest + len(r.items) - 1 - int(r.added-n)
	if i >= len(r.items) {
		i -= len(r.items)
	}
	return &r.items[i]
}

// all yields the items, oldest first.
func (r *ring[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(r.items) && yield(&r.items[(r.oldest+i)%len(r.items)]); i++ {
		}
	}
}
