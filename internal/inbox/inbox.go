// Package inbox holds what other goroutines have sent to a scheduler, and wakes its host.
// It has the only lock in the core of the library.
package inbox

import "sync"

// An Inbox takes messages from any goroutine, for one owner.
type Inbox[M any] struct {
	onWake func()
	bell   chan struct{}

	mu       sync.Mutex
	messages []M
	closed   bool
}

// New returns an open inbox. Send calls onWake.
func New[M any](onWake func()) *Inbox[M] {
	return &Inbox[M]{onWake: onWake, bell: make(chan struct{}, 1)}
}

// Send leaves m for Take and then wakes the owner. It does neither, and returns false, after Close.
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
	b.messages = append(b.messages, m)
	select {
	case b.bell <- struct{}{}:
	default:
	}
	return true
}

// Bell returns a channel that holds a value while messages wait, until the owner receives it.
func (b *Inbox[M]) Bell() <-chan struct{} { return b.bell }

// Take returns the messages, oldest first. It keeps the memory of spare, an emptied earlier result, for the next ones.
func (b *Inbox[M]) Take(spare []M) []M {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.messages
	b.messages = spare
	select {
	case <-b.bell:
	default:
	}
	return taken
}

// Close refuses new messages. Take still returns those that were accepted.
func (b *Inbox[M]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
}
