package iter

import "iter"

// A Cursor is one coroutine stepped by hand, like C#'s IEnumerator. Make one with [NewCursor].
//
// From its first Next until its Seq returns, it holds a goroutine, so call [Cursor.Stop] when you leave it
// early. It is not safe for concurrent use, and calling it from its own Seq panics.
//
// A Cursor is bound by the thread rule of [iter.Pull]: each call of a run must be made under the same OS thread
// lock as that run's first Next, or Go ends the process. A co.Scheduler has no such limit.
type Cursor[V any] struct {
	seq     iter.Seq[V]
	next    func() (V, bool) // nil before a run
	stop    func()
	current V
	stopped bool
	inside  bool // the Seq is running
}

// NewCursor returns a cursor before the first value of seq. Nothing runs until [Cursor.Next].
func NewCursor[V any](seq iter.Seq[V]) *Cursor[V] {
	if seq == nil {
		panic("iter.NewCursor: seq is nil: pass the Seq to step")
	}
	return &Cursor[V]{seq: seq}
}

// Next runs the Seq to its next value. After the end or a Stop, it returns the zero value and false.
// If the Seq panics, so does Next, and the run is over.
func (c *Cursor[V]) Next() (V, bool) {
	c.mustBeOutside("Next")
	var zero V
	c.current = zero
	if c.stopped {
		return zero, false
	}
	if c.next == nil {
		c.next, c.stop = iter.Pull(c.run)
	}
	v, ok := c.next()
	c.current = v
	return v, ok
}

// Current returns the value that the last Next returned, or the zero value if no run is under way.
func (c *Cursor[V]) Current() V {
	c.mustBeOutside("Current")
	return c.current
}

// Stop ends the run: the Seq's yield returns false, and its defers have run when Stop returns.
// A Seq that yields again gets a panic. Stop may be called twice.
func (c *Cursor[V]) Stop() {
	c.mustBeOutside("Stop")
	c.stopped = true
	c.unwind()
}

// Reset ends the run as Stop does, and makes the next Next begin the Seq again. It works after Stop too.
func (c *Cursor[V]) Reset() {
	c.mustBeOutside("Reset")
	c.stopped = false
	c.unwind()
}

func (c *Cursor[V]) unwind() {
	var zero V
	stop := c.stop
	c.next, c.stop, c.current = nil, nil, zero
	if stop != nil {
		stop()
	}
}

func (c *Cursor[V]) run(yield func(V) bool) {
	c.inside = true
	defer func() { c.inside = false }()
	more := true
	c.seq(func(v V) bool {
		if !more {
			panic("iter.Cursor: yield called again after it returned false: the Seq must return once yield is false")
		}
		c.inside = false
		more = yield(v)
		c.inside = true
		return more
	})
}

// mustBeOutside guards iter.Pull, which a call from its own body corrupts without a word.
func (c *Cursor[V]) mustBeOutside(method string) {
	if c.inside {
		panic("iter.Cursor." + method + ": called from the cursor's own Seq: yield or return, and call it from outside")
	}
}
