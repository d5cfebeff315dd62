package co

import (
	"context"
	"errors"

	"github.com/coframe/coframe/internal/instr"
)

// An errand is what goes on outside the scheduler on behalf of a wait.
type errand struct {
	cancel func()
	waiter claim

	// A job's goroutine writes these before it sends the errand back.
	store    func()
	err      error
	expected bool // err was returned, so a Try can catch it
}

var errJobExited = errors.New("co: the function of a wait.Go or wait.Async called runtime.Goexit: return an error instead")

// dismissArrival reports whether an arrival has lapsed, or must wait for a Resume.
func (s *Scheduler) dismissArrival(c claim) bool {
	if !c.valid() {
		return true
	}
	if c.strand.task.frozen() {
		s.setAside(c.strand)
		return true
	}
	w, popping := c.strand.wait.Op().(firedWait)
	return popping && c.strand.phase == waiting && !w.ready()
}

func (s *Scheduler) beginJob(st *strand, job *instr.Job) {
	ctx, cancel := context.WithCancel(context.Background())
	s.park(st, nil)
	e := &errand{cancel: cancel, waiter: claimOn(st), err: errJobExited}
	st.errand = e
	go func() {
		defer func() {
			if value := recover(); value != nil {
				e.err = newPanicError(value)
			}
			if ctx.Err() == nil {
				s.inbox.Send(message{errand: e})
			}
		}()
		e.store, e.err = job.Run(ctx)
		e.expected = true
	}()
}

func (s *Scheduler) beginInlet(st *strand, inlet instr.Inlet) {
	if inlet.Poll() || st.fate != live {
		return
	}
	if c, ok := inlet.(instr.Context); ok {
		stop := context.AfterFunc(c.Ctx, func() { s.inbox.Send(message{}) })
		st.errand = &errand{cancel: func() { stop() }}
	}
	s.park(st, &s.inlets.waiting)
}

// claimOutside returns the waits that stage 2 will look at, in the order in which they began.
func (s *Scheduler) claimOutside(claims []claim) []claim {
	claims = append(s.inlets.claimAll(claims), s.arrivals...)
	clear(s.arrivals)
	s.arrivals = s.arrivals[:0]
	return byTicket(claims)
}

// serveOutside is stage 2 for one strand.
func (s *Scheduler) serveOutside(st *strand) {
	if st.task.frozen() {
		s.setAside(st)
		return
	}
	if st.phase != waiting { // a pause held it
		s.push(st)
		return
	}
	switch op := st.wait.Op().(type) {
	case *instr.Job:
		s.deliver(st)
	case instr.Inlet:
		s.running = st // a context is the user's code, and may panic
		if op.Poll() {
			s.leaveWait(st)
		} else if st.fate == live {
			s.running = nil
		}
	case firedWait:
		if op.ready() {
			s.fireAt(st)
		}
	}
}

// deliver wakes st with the outcome of its job.
func (s *Scheduler) deliver(st *strand) {
	e := st.errand
	if e.expected {
		st.errand = nil // so its context is never cancelled
	}
	s.push(st)
	switch {
	case !e.expected:
		s.fail(st, e.err)
	case e.err != nil:
		s.raise(st, e.err)
	case e.store != nil:
		e.store()
	}
}
