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
	waiters line
}

// UntilFired waits for the next [Signal.Fire].
func (sig *Signal) UntilFired() wait.Instruction { return instruction((*signalWait)(sig)) }

// Fire claims the tasks that are waiting now, so a nested Fire does not see them, and runs each up
// to its next wait, longest waiter first, before it returns. A paused task misses it and waits on.
func (sig *Signal) Fire() { sig.waiters.fire() }

type signalWait Signal

func (*signalWait) Describe(int64) string            { return "Signal.UntilFired()" }
func (w *signalWait) begin(s *Scheduler, st *strand) { s.beginFired(st, w) }
func (w *signalWait) line() *line                    { return &w.waiters }
func (*signalWait) ready() bool                      { return false }
func (*signalWait) receive()                         {}

// An Event is a [Signal] that carries a value.
type Event[T any] struct {
	_       noCopy
	waiters line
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
	e.waiters.fire()
}

type eventWait[T any] struct {
	event *Event[T]
	dst   *T
}

func (*eventWait[T]) Describe(int64) string            { return "Event.UntilFired()" }
func (w *eventWait[T]) begin(s *Scheduler, st *strand) { s.beginFired(st, w) }
func (w *eventWait[T]) line() *line                    { return &w.event.waiters }
func (*eventWait[T]) ready() bool                      { return false }
func (w *eventWait[T]) receive()                       { instr.Store(w.dst, w.event.firing[len(w.event.firing)-1]) }

// A firedWait stands in the line of a Signal, an Event or a Queue.
type firedWait interface {
	ownWait
	line() *line
	ready() bool // a value is there for the taking
	receive()
}

func (s *Scheduler) beginFired(st *strand, w firedWait) {
	if w.ready() {
		w.receive()
		return
	}
	owner, l := s, w.line()
	if other := l.first(); other != nil {
		owner = other.task.group.scheduler
	}
	s.parkOn(owner, st, &l.waiting)
}

func (l *line) fire() {
	st := l.firstUnpaused()
	if st == nil {
		return
	}
	s := st.task.group.scheduler
	from := len(s.batch)
	for ; st != nil && st.task.group.scheduler == s; st = l.firstUnpaused() {
		s.batch = append(s.batch, claimOn(st))
		s.unlink(st)
	}
	s.drive(from, (*Scheduler).fireAt, plain)
}

// firstUnpaused returns the longest waiter that is not paused. It sets the paused ones aside, so each costs once.
func (l *line) firstUnpaused() *strand {
	st := l.first()
	for ; st != nil && st.task.frozen(); st = l.first() {
		st.task.group.scheduler.setAside(st)
	}
	return st
}

// fireAt ends the firedWait of st.
func (s *Scheduler) fireAt(st *strand) {
	switch {
	case st.task.frozen(): // by an earlier waiter
		s.setAside(st)
	case s.tooDeep():
		s.fail(st, ErrTooDeep)
		s.unwindLater(st)
	default:
		s.push(st)
		st.wait.Op().(firedWait).receive()
	}
}

// noCopy makes go vet report a copy, which would split a line of waiters.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
