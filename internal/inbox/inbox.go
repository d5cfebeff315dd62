// Package inbox holds what other goroutines have sent to a scheduler, and wakes its host.
// It has the only lock in the core of the library.
package inbox

import (
	"sync"

	"github.com/coframe/coframe/internal/buffers"
)

// An Inbox takes messages from any goroutine, for one owner.
type Inbox[M any] struct {
	onWake func()
	bell   chan struct{}

	mu       sync.Mutex
	messages buffers.Buffer[M]
	closed   bool

	taken buffers.Buffer[M] // the owner's; it changes places with messages
}

// New returns an open inbox. Send calls onWake.
func New[M any](onWake func()) *Inbox[M] {
	return &Inbox[M]{onWake: onWake, bell: make(chan struct{}, 1)}
}

// Send leaves m for Drain and then wakes the owner. It does neither, and returns false, after Close.
func (b *Inbox[M]) Send(m M) bool {
	if !b.Leave(m) {
		return false
	}
	b.onWake()
	return true
}

// Leave is Send without the call of onWake.
func (b *Inbox[M]) Leave(m M) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	b.messages.Add(m)
	select {
	case b.bell <- struct{}{}:
	default:
	}
	return true
}

// Bell returns a channel that holds a value while messages wait, until the owner receives it.
func (b *Inbox[M]) Bell() <-chan struct{} { return b.bell }

// Drain gives f the messages, oldest first. Only the owner may call it, and not from f.
func (b *Inbox[M]) Drain(f func(M)) {
	b.mu.Lock()
	b.messages, b.taken = b.taken, b.messages
	select {
	case <-b.bell:
	default:
	}
	b.mu.Unlock()

	for _, m := range b.taken.Items {
		f(m)
	}
	b.taken.Truncate(0)
}

// Trim gives back the memory that has not been needed since it was last called.
func (b *Inbox[M]) Trim() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.messages.Trim()
	b.taken.Trim()
}

// Roomy reports whether Trim has anything to give back.
func (b *Inbox[M]) Roomy() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.messages.Roomy() || b.taken.Roomy()
}

// Close refuses new messages. Drain still gives those that were accepted.
func (b *Inbox[M]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
}
