package cotrace

import "iter"

// A ring keeps the newest items.
type ring[T any] struct {
	items  []T
	size   int
	oldest int
	added  int64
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

// numbered returns the item that made added n, or nil if there is none or it has been pushed out.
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

// all yields the oldest first.
func (r *ring[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(r.items) && yield(&r.items[(r.oldest+i)%len(r.items)]); i++ {
		}
	}
}
