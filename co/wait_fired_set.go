package co

import (
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/waitlist"
)

// A waiterSet holds the strands that wait on one Signal, Event or Queue.
type waiterSet struct {
	waitList waitList
	// aside holds the waiters that a pause has taken out of the wait list, and some
	// that have since come back. It is a pointer so that a Signal can be compared.
	aside *[]handle
	history
}

// fire wakes the strands that are in the wait list now. Those that join meanwhile wait for the next fire.
func (w *waiterSet) fire(sort signalSort) {
	st := w.firstUnpaused()
	if st == nil {
		w.noteUnheard(sort, 2)
		w.noteMissed()
		return
	}
	s := st.scheduler()
	s.mustBeRepeatable("co.Fire")
	from := len(s.batch.Items)
	for ; st != nil && st.scheduler() == s; st = w.firstUnpaused() {
		s.batch.Add(st.link.Handle())
		st.link.Unlink()
	}
	w.noteHeard(s.frame)
	if s.hub.Wants(hook.Fired | hook.Missed) {
		s.emitFiring(w.firing(sort, len(s.batch.Items)-from))
		w.noteMissed()
	}
	s.drive(from, fireAt, serving)
	s.afterCall()
}

// firstUnpaused returns the longest waiter that is not paused. It sets
// the paused ones aside, so that each costs time only once, however often the signal fires.
func (w *waiterSet) firstUnpaused() *strand {
	st := w.waitList.First()
	for ; st != nil && st.task.frozen(); st = w.waitList.First() {
		w.setAside(st)
	}
	return st
}

func (w *waiterSet) setAside(st *strand) {
	st.scheduler().setAside(st)
	if w.aside == nil {
		w.aside = new([]handle)
	}
	aside := *w.aside
	if len(aside) == cap(aside) {
		aside = stillAside(aside)
		aside = slices.Grow(aside, len(aside))
	}
	aside = append(aside, st.link.Handle())
	*w.aside = aside
}

func stillAside(handles []handle) []handle {
	handles = slices.DeleteFunc(handles, func(c handle) bool { return c.Waiter() == nil || !c.Waiter().isAside() })
	waitlist.SortByTicket(handles)
	return slices.Compact(handles)
}

// noteMissed tells a recorder of the paused waiters, which are no longer in the wait list to be found.
func (w *waiterSet) noteMissed() {
	aside := w.aside
	if aside == nil {
		return
	}
	for len(*aside) > 0 && (*aside)[0].Waiter() == nil {
		*aside = (*aside)[1:]
	}
	if len(*aside) == 0 || !(*aside)[0].Waiter().scheduler().hub.Wants(hook.Missed) {
		return
	}
	*aside = stillAside(*aside)
	for _, c := range *aside {
		c.Waiter().scheduler().emit(hook.Missed, c.Waiter())
	}
}

// fireAt ends the firedWait of st.
func fireAt(s *Scheduler, st *strand) {
	switch op := (firedWait{}).op(st); {
	case st.task.frozen(): // an earlier waiter has paused it
		op.waiters().setAside(st)
		s.emit(hook.Missed, st)
	case s.tooDeep():
		s.fail(st, ErrTooDeep)
		s.unwindLater(st)
	default:
		s.creditWake(st.task)
		s.push(st)
		op.receive()
	}
}
