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
	ready  chan struct{} // ready holds a value while there are messages that the owner has not been told of.

	// mu guards messages and closed.
	mu       sync.Mutex
	messages buffers.Buffer[M]
	closed   bool

	taken buffers.Buffer[M] // taken has the messages that Drain is giving out. Drain swaps it with messages.
}

// New returns an open inbox. Send calls onWake.
func New[M any](onWake func()) *Inbox[M] {
	return &Inbox[M]{onWake: onWake, ready: make(chan struct{}, 1)}
}

// Send adds m to the inbox, and then calls onWake. After Close it does neither, and returns false.
func (b *Inbox[M]) Send(m M) bool {
	if !b.SendQuietly(m) {
		return false
	}
	b.onWake()
	return true
}

// SendQuietly adds m to the inbox as Send does, but does not call onWake.
func (b *Inbox[M]) SendQuietly(m M) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	b.messages.Add(m)
	select {
	case b.ready <- struct{}{}:
	default:
	}
	return true
}

// Ready returns a channel on which the owner can wait for a message. It has one value however many messages have come.
func (b *Inbox[M]) Ready() <-chan struct{} { return b.ready }

// Drain gives f the messages, oldest first. Only the owner may call it, and not from f.
func (b *Inbox[M]) Drain(f func(M)) {
	b.mu.Lock()
	b.messages, b.taken = b.taken, b.messages
	select {
	case <-b.ready:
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

// Oversized reports whether Trim has anything to give back.
func (b *Inbox[M]) Oversized() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.messages.Oversized() || b.taken.Oversized()
}

// Close refuses new messages. Drain still gives those that were accepted.
func (b *Inbox[M]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
}
