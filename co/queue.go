package co

import (
	"iter"
	"slices"

	"github.com/coframe/coframe/internal/buffers"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Queue passes each value to one task, in order, with no polling. It has no bound, and loses nothing.
//
// The zero value is ready for use, and must not be copied after that. Its waiters must belong to
// one scheduler at a time, and only that scheduler's owner may use it: other goroutines Post a Push.
type Queue[T any] struct {
	_       noCopy
	waiting waiterSet
	values  []T
	taken   int // how many of values are gone
}

// Push gives v to the longest waiter that is not paused, and runs that up to its next wait before it returns.
// If there is none, it keeps v.
func (q *Queue[T]) Push(v T) {
	q.values = append(q.values, v)
	st := q.waiting.firstUnpaused()
	if st == nil {
		q.waiting.noteUnheard(aQueue, 1)
		return
	}
	s := st.scheduler()
	q.waiting.noteHeard(s.frame)
	if s.hub.Wants(hook.Fired) {
		s.emitFiring(q.waiting.firing(aQueue, 1))
	}
	// One waiter is the rule. There are more when a waiter fails without the value, for being nested too deep.
	for ; st != nil; st = q.waiting.firstUnpaused() {
		s := st.scheduler()
		s.drive(s.batchOf(st), fireAt, serving)
		s.afterCall()
		if q.Len() == 0 {
			return
		}
	}
}

// Pop takes the oldest value, and waits for one if there is none. If it is stopped or loses a race, it has taken
// nothing. A task that was paused during a Push goes on in the first tick after Resume, if a value is still there.
func (q *Queue[T]) Pop(v *T) wait.Instruction { return instruction(&popWait[T]{q, v}) }

// Len returns the number of values that the queue holds.
func (q *Queue[T]) Len() int { return len(q.values) - q.taken }

// All yields the values that the queue holds as the loop begins, oldest first, and takes none. Use it to show them,
// or to save them, since a Queue itself marshals as {}. The loop may push and pop.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) { slices.Values(slices.Clone(q.values[q.taken:]))(yield) }
}

// Clear drops the values. Waiters wait on.
func (q *Queue[T]) Clear() { q.values, q.taken = nil, 0 }

// Named gives the queue a name for [Scheduler.Dump] and traces, and returns the queue.
func (q *Queue[T]) Named(name string) *Queue[T] {
	q.waiting.setName(name)
	return q
}

type popWait[T any] struct {
	queue *Queue[T]
	dst   *T
}

func (w *popWait[T]) Describe(int64) string { return w.waiters().label(aQueue) + ".Pop()" }
func (*popWait[T]) sort() signalSort        { return aQueue }
func (*popWait[T]) Kind() instr.Kind        { return instr.KindFired }
func (w *popWait[T]) waiters() *waiterSet   { return &w.queue.waiting }
func (w *popWait[T]) ready() bool           { return w.queue.Len() > 0 }

func (w *popWait[T]) receive() {
	q := w.queue
	instr.Store(w.dst, q.values[q.taken])
	clear(q.values[q.taken : q.taken+1])
	q.taken++
	if q.Len() == 0 && q.waiting.last == unheard { // the last Push has been heard after all
		q.waiting.last = heard
	}
	if q.taken >= q.Len() {
		const usualRoom = 4096 // which a queue keeps, so that only a burst's memory is given back
		q.values, q.taken = buffers.Trimmed(slices.Delete(q.values, 0, q.taken), usualRoom), 0
	}
}
