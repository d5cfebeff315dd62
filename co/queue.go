package co

import (
	"encoding/json"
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
//
// In JSON it is {"QueuedValues": [1, 2]}, so it is saved and loaded with the struct that holds or embeds it. Loading
// replaces its values, and a task that was waiting takes one in the next tick. To leave it out, tag it `json:"-"`.
type Queue[T any] struct {
	_       noCopy
	waiting waiterSet

	// QueuedValues is exported only for encoding/json. To read the values, use [Queue.All].
	QueuedValues queuedValues[T]
}

// queuedValues has the JSON methods. If Queue had them, a struct that embeds one would lose its other fields.
type queuedValues[T any] struct {
	values  []T
	taken   int        // how many of values have been popped
	waiting *waiterSet // the queue's waiters, or nil if no task has popped from it yet
}

func (c queuedValues[T]) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]T{}, c.values[c.taken:]...)) // never null, which would not empty a queue
}

func (c *queuedValues[T]) UnmarshalJSON(data []byte) error {
	var loaded []T
	if err := json.Unmarshal(data, &loaded); err != nil {
		return err
	}
	c.values, c.taken = loaded, 0
	if c.waiting != nil {
		// The waiters must not run yet, since the rest of the game may still be loading.
		for _, h := range c.waiting.waitList.AppendHandles(nil) {
			st := h.Waiter()
			st.scheduler().agendaOf(st.task).arrivals.Add(h)
		}
	}
	return nil
}

// Push gives v to the longest waiter that is not paused, and runs that up to its next wait before it returns.
// If there is none, it keeps v.
func (q *Queue[T]) Push(v T) {
	st := q.waiting.firstUnpaused()
	if st != nil {
		st.scheduler().mustBeRepeatable("co.Queue.Push")
	}
	q.QueuedValues.values = append(q.QueuedValues.values, v)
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
func (q *Queue[T]) Len() int { return len(q.QueuedValues.values) - q.QueuedValues.taken }

// All yields the values that the queue holds as the loop begins, oldest first, and takes none.
// The loop may push and pop.
func (q *Queue[T]) All() iter.Seq[T] {
	c := &q.QueuedValues
	return func(yield func(T) bool) { slices.Values(slices.Clone(c.values[c.taken:]))(yield) }
}

// Clear drops the values. Waiters wait on.
func (q *Queue[T]) Clear() { q.QueuedValues.values, q.QueuedValues.taken = nil, 0 }

// Named gives the queue a name for [Scheduler.Dump] and traces, and returns the queue.
func (q *Queue[T]) Named(name string) *Queue[T] {
	q.waiting.setName(name)
	return q
}

type popWait[T any] struct {
	queue *Queue[T]
	dst   *T
}

func (w *popWait[T]) Describe(int64) string { return w.queue.waiting.label(aQueue) + ".Pop()" }
func (*popWait[T]) sort() signalSort        { return aQueue }
func (*popWait[T]) Kind() instr.Kind        { return instr.KindFired }
func (w *popWait[T]) ready() bool           { return w.queue.Len() > 0 }

func (w *popWait[T]) waiters() *waiterSet {
	q := w.queue
	q.QueuedValues.waiting = &q.waiting
	return &q.waiting
}

func (w *popWait[T]) receive() {
	q, c := w.queue, &w.queue.QueuedValues
	instr.Store(w.dst, c.values[c.taken])
	clear(c.values[c.taken : c.taken+1])
	c.taken++
	if q.Len() == 0 && q.waiting.last == unheard { // the last Push has been heard after all
		q.waiting.last = heard
	}
	if c.taken >= q.Len() {
		const usualRoom = 4096 // which a queue keeps, so that only a burst's memory is given back
		c.values, c.taken = buffers.Trimmed(slices.Delete(c.values, 0, c.taken), usualRoom), 0
	}
}
