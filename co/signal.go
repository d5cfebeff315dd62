package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Signal wakes the tasks that wait on it, with no polling. It remembers nothing: a task that is not waiting at the
// moment of a Fire misses it. A host's phases, such as a physics step or a late update, are signals that it fires.
//
// The zero value is ready for use, and must not be copied after that. Its waiters must
// belong to one scheduler at a time, and only that scheduler's owner may fire it.
type Signal struct {
	_       noCopy
	waiting waiterSet
}

// UntilFired waits for the next [Signal.Fire].
func (sig *Signal) UntilFired() wait.Instruction { return instruction((*signalWait)(sig)) }

// Fire wakes the tasks that are waiting now, longest waiter first, and runs each up to its next wait before it
// returns. If one of them fires the signal again, that does not wake the others early. A paused task misses it and waits on.
func (sig *Signal) Fire() { sig.waiting.fire(aSignal) }

// Named gives the signal a name for [Scheduler.Dump] and traces, and returns the signal.
func (sig *Signal) Named(name string) *Signal {
	sig.waiting.setName(name)
	return sig
}

type signalWait Signal

func (w *signalWait) Describe(int64) string { return w.waiting.label(aSignal) + ".UntilFired()" }
func (*signalWait) sort() signalSort        { return aSignal }
func (*signalWait) Kind() instr.Kind        { return instr.KindFired }
func (w *signalWait) waiters() *waiterSet   { return &w.waiting }
func (*signalWait) ready() bool             { return false }
func (*signalWait) receive()                {}

// An Event is a [Signal] that carries a value.
type Event[T any] struct {
	_       noCopy
	waiting waiterSet
	firing  []T // a stack, since a waiter may fire again
}

// UntilFired waits for the next [Event.Fire], and stores its value.
func (e *Event[T]) UntilFired(v *T) wait.Instruction { return instruction(&eventWait[T]{e, v}) }

// Fire is [Signal.Fire]. Each waiter is given v just before it runs.
func (e *Event[T]) Fire(v T) {
	below := len(e.firing)
	e.firing = append(e.firing, v)
	defer func() {
		clear(e.firing[below:])
		e.firing = e.firing[:below]
	}()
	e.waiting.fire(anEvent)
}

// Named gives the event a name for [Scheduler.Dump] and traces, and returns the event.
func (e *Event[T]) Named(name string) *Event[T] {
	e.waiting.setName(name)
	return e
}

type eventWait[T any] struct {
	event *Event[T]
	dst   *T
}

func (w *eventWait[T]) Describe(int64) string { return w.waiters().label(anEvent) + ".UntilFired()" }
func (*eventWait[T]) sort() signalSort        { return anEvent }
func (*eventWait[T]) Kind() instr.Kind        { return instr.KindFired }
func (w *eventWait[T]) waiters() *waiterSet   { return &w.event.waiting }
func (*eventWait[T]) ready() bool             { return false }
func (w *eventWait[T]) receive()              { instr.Store(w.dst, w.event.firing[len(w.event.firing)-1]) }

// noCopy makes go vet report a copy, which would split its waiters in two.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
