package co

import (
	"fmt"
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A firedWait stands in the line of a Signal, an Event or a Queue.
type firedWait interface {
	instr.Op
	line() *line
	ready() bool // a value is there for the taking
	receive()
}

func init() {
	kinds[instr.KindFired] = kind{
		begin:     beginFired,
		onlyWaits: func(in instr.Instruction) bool { return !in.Op().(firedWait).ready() },
		plain:     always,
		line:      func(_ *Scheduler, st *strand) *line { return st.fired().line() },
		ready:     func(st *strand) bool { return st.fired().ready() },
		turn: func(s *Scheduler, st *strand) {
			if st.fired().ready() {
				s.leaveWait(st)
				st.fired().receive()
			}
		},
	}
}

func instruction(op instr.Op) wait.Instruction { return wait.Instruction(instr.New(op, 0)) }

func (st *strand) fired() firedWait { return st.wait.Op().(firedWait) }

func beginFired(s *Scheduler, st *strand) {
	w := st.fired()
	if w.ready() {
		w.receive()
		return
	}
	if other := w.line().first(); other == nil || s.mayUse(other.scheduler(), st) {
		s.park(st, instr.KindFired)
	}
}

// mayUse fails st, and returns false, unless what it is beginning belongs to s.
func (s *Scheduler) mayUse(owner *Scheduler, st *strand) bool {
	if owner != s {
		s.fail(st, fmt.Errorf("co: %v: it is in use by another scheduler: reach that one through Post", st.wait))
	}
	return owner == s
}

// fire wakes all that are in the line now.
func (l *line) fire() {
	st := l.firstUnpaused()
	if st == nil {
		l.noteMissed()
		return
	}
	s := st.scheduler()
	from := len(s.batch.Items)
	for ; st != nil && st.scheduler() == s; st = l.firstUnpaused() {
		s.batch.Add(claimOn(st))
		s.unlink(st)
	}
	l.noteMissed()
	s.drive(from, (*Scheduler).fireAt, plain)
	s.afterCall()
}

// firstUnpaused returns the longest waiter that is not paused. It sets the paused ones aside, so each costs once.
func (l *line) firstUnpaused() *strand {
	st := l.first()
	for ; st != nil && st.task.frozen(); st = l.first() {
		st.scheduler().setAside(st)
		l.noteAside(st)
	}
	return st
}

func (l *line) noteAside(st *strand) {
	r := l.rare()
	if len(r.aside) == cap(r.aside) {
		r.aside = stillAside(r.aside)
		r.aside = slices.Grow(r.aside, len(r.aside))
	}
	r.aside = append(r.aside, claimOn(st))
}

func stillAside(claims []claim) []claim {
	claims = slices.DeleteFunc(claims, func(c claim) bool { return !c.valid() || !c.strand.isAside() })
	sortByTicket(claims)
	return slices.Compact(claims)
}

// noteMissed tells a recorder of the paused waiters, which are no longer in the line to be found.
func (l *line) noteMissed() {
	r := l.returned
	for r != nil && len(r.aside) > 0 && !r.aside[0].valid() {
		r.aside = r.aside[1:]
	}
	if r == nil || len(r.aside) == 0 || !r.aside[0].strand.scheduler().hub.Wants(hook.Missed) {
		return
	}
	r.aside = stillAside(r.aside)
	for _, c := range r.aside {
		c.strand.scheduler().emit(hook.Missed, c.strand)
	}
}

// fireAt ends the firedWait of st.
func (s *Scheduler) fireAt(st *strand) {
	switch {
	case st.task.frozen(): // by an earlier waiter
		s.setAside(st)
		st.fired().line().noteAside(st)
		s.emit(hook.Missed, st)
	case s.tooDeep():
		s.fail(st, ErrTooDeep)
		s.unwindLater(st)
	default:
		s.creditWake(st.task)
		s.push(st)
		st.fired().receive()
	}
}
