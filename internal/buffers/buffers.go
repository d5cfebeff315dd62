// Package buffers gives back the memory that a burst left in a slice.
package buffers

// small is the capacity up to which a slice is not worth shrinking.
const small = 1024

// Trimmed returns items. If their capacity is over four times what is needed, it returns a smaller copy.
func Trimmed[T any](items []T, needed int) []T {
	if !Oversized(items, needed) {
		return items
	}
	return append(make([]T, 0, max(needed, len(items))), items...)
}

// Oversized reports whether Trimmed would give any memory back.
func Oversized[T any](items []T, needed int) bool {
	return cap(items) > small && cap(items)/4 > max(needed, len(items))
}

// A Buffer is a slice that is filled and emptied again and again. It keeps
// the memory that it has needed lately, so a steady load allocates nothing.
type Buffer[T any] struct {
	Items []T
	peak  int // peak is the greatest length since the last Trim.
}

// Add appends an item.
func (b *Buffer[T]) Add(item T) { b.Items = append(b.Items, item) }

// Truncate drops all but the first n items.
func (b *Buffer[T]) Truncate(n int) {
	b.peak = max(b.peak, len(b.Items))
	for i := n; i < len(b.Items); i++ { // There is most often one item. For that, clear is slower, and makes the start of a task cost 2% more.
		var zero T
		b.Items[i] = zero
	}
	b.Items = b.Items[:n]
}

// Trim gives back what has not been needed since it was last called.
func (b *Buffer[T]) Trim() { b.Items, b.peak = Trimmed(b.Items, b.peak), 0 }

// Oversized reports whether the buffer is far larger than its items need.
func (b *Buffer[T]) Oversized() bool { return Oversized(b.Items, 0) }
