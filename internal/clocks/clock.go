// Package clocks keeps a tree of scaled, pausable clocks and their timers, in deadline order.
//
// A clock is a linear function of its parent, worked out when it is read, so an idle clock costs nothing.
// A parent knows only of the children that have a timer running, so a dropped clock is collected.
package clocks

import (
	"container/heap"
	"time"
)

// A Clock runs at a multiple of its parent's speed. Its timers belong to owners of type T.
type Clock[T any] struct {
	reading instant
	readAt  uint64 // the value of counts.moves at which reading was worked out
	counts  *counts
	parent  *Clock[T]

	scale  ratio
	paused bool
	// The clock read origin when its parent read parentOrigin, and has kept its speed since.
	origin, parentOrigin instant

	timers   timerQueue[T]
	alarm    *Alarm // nil unless one is set
	children clockHeap[T]
	index    int      // this clock's index in its parent's heap of children, or notFiled
	due      deadline // the first timer at or below this clock, in the parent's time
}

const notFiled = -1

// NewChild returns a clock that starts at 0 and runs with c.
func (c *Clock[T]) NewChild() *Clock[T] {
	return &Clock[T]{
		counts: c.counts, parent: c, scale: ratio{1, 1}, index: notFiled,
		parentOrigin: c.read(), readAt: c.counts.moves,
	}
}

// NewTwin returns a child that starts at c's own reading, so that timers can move to it.
func (c *Clock[T]) NewTwin() *Clock[T] {
	twin := c.NewChild()
	twin.origin, twin.reading = twin.parentOrigin, twin.parentOrigin
	return twin
}

// Now returns the clock's reading. It never goes back.
func (c *Clock[T]) Now() time.Duration {
	if c.readAt != c.counts.moves { // this repeats read, so that Now is inlined
		c.catchUp()
	}
	return time.Duration(c.reading.ns)
}

// NowRoundedUp is Now, with any fraction of a nanosecond counted as a whole one.
func (c *Clock[T]) NowRoundedUp() time.Duration { return c.read().roundedUp() }

func (c *Clock[T]) read() instant {
	if c.readAt != c.counts.moves {
		c.catchUp()
	}
	return c.reading
}

func (c *Clock[T]) catchUp() {
	if c.parent == nil || c.stopped() { // only its timeline moves a root
		c.readAt = c.counts.moves
		return
	}
	c.standAt(c.readingAt(c.parent.read()))
}

// readingAt returns what a running clock reads when its parent reads t.
func (c *Clock[T]) readingAt(t instant) instant {
	return c.origin.plus(t.since(c.parentOrigin).times(c.scale.num, c.scale.den))
}

func (c *Clock[T]) standAt(t instant) {
	c.reading, c.readAt = latest(c.reading, t), c.counts.moves
}

func (c *Clock[T]) stopped() bool { return c.paused || c.scale.num == 0 }

// Running reports whether the clock moves when the timeline does.
func (c *Clock[T]) Running() bool {
	for ; c != nil; c = c.parent {
		if c.stopped() {
			return false
		}
	}
	return true
}

// Paused reports whether the clock, or one above it, is paused.
func (c *Clock[T]) Paused() bool {
	for ; c != nil; c = c.parent {
		if c.paused {
			return true
		}
	}
	return false
}

// HangUnder makes c run with another parent from now on, and returns the one that it had.
// Both must be of one timeline, or of its forks. The reading does not jump.
func (c *Clock[T]) HangUnder(parent *Clock[T]) (was *Clock[T]) {
	was, paused := c.parent, c.paused
	c.SetPaused(true) // a pause takes its timers out of the old parent's heap
	c.parent = parent
	c.SetPaused(paused)
	return was
}

// SetScale sets the speed from now on. The scale must be finite and not negative.
func (c *Clock[T]) SetScale(scale float64) { c.setSpeed(ratioOf(scale), c.paused) }

// SetPaused stops or restarts the clock.
func (c *Clock[T]) SetPaused(paused bool) { c.setSpeed(c.scale, paused) }

func (c *Clock[T]) setSpeed(scale ratio, paused bool) {
	c.origin, c.parentOrigin = c.read(), c.parent.read()
	c.scale, c.paused = scale, paused
	c.refile()
}

// first returns the next deadline at or below c, and the child that holds it, if c does not.
func (c *Clock[T]) first() (next deadline, child *Clock[T]) {
	next = c.timers.first()
	if c.alarm != nil && c.alarm.deadline.before(next) {
		next = c.alarm.deadline
	}
	if len(c.children) > 0 && c.children[0].due.before(next) {
		return c.children[0].due, c.children[0]
	}
	return next, nil
}

// refile tells the clocks above c that its first deadline or its speed has changed.
func (c *Clock[T]) refile() {
	for ; c.parent != nil; c = c.parent {
		due, _ := c.first()
		due.at = c.inParentTime(due.at)
		siblings := &c.parent.children
		switch filed := c.index != notFiled; {
		case due.at == never && !filed, due == c.due && filed:
			return
		case due.at == never:
			heap.Remove(siblings, c.index)
		case !filed:
			c.due = due
			heap.Push(siblings, c)
		default:
			c.due = due
			if len(*siblings) > 1 {
				heap.Fix(siblings, c.index)
			}
		}
	}
}

func (c *Clock[T]) inParentTime(t instant) instant {
	switch {
	case t == never || c.stopped():
		return never
	case c.origin == c.parentOrigin && c.scale.num == c.scale.den:
		return t
	}
	return c.parentOrigin.plus(t.since(c.origin).times(c.scale.den, c.scale.num))
}

// A clockHeap orders the children that have a timer running.
type clockHeap[T any] []*Clock[T]

func (h clockHeap[T]) Len() int           { return len(h) }
func (h clockHeap[T]) Less(i, j int) bool { return h[i].due.before(h[j].due) }

func (h clockHeap[T]) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *clockHeap[T]) Push(x any) {
	c := x.(*Clock[T])
	c.index = len(*h)
	*h = append(*h, c)
}

func (h *clockHeap[T]) Pop() any {
	last := len(*h) - 1
	c := (*h)[last]
	(*h)[last], c.index = nil, notFiled
	*h = (*h)[:last]
	return c
}
