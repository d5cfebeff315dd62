package co

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A message is what another goroutine sends. One with nothing in it only wakes the host.
type message struct {
	post   func()
	errand *errand
}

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

// Post has f run by the scheduler's owner. It is the one method that any goroutine may call at any time.
//
// If Post returns true, f runs exactly once: in the next Tick, after its timers, or else at the end of Close, on
// the goroutine that called them. A panic in f is reported as a failure with no task. After Close it returns false.
func (s *Scheduler) Post(f func()) bool {
	if f == nil {
		panic("co.Scheduler.Post: f is nil: pass the function to run")
	}
	s.rootGroup()
	return s.inbox.Send(message{post: f})
}

// wakeHost runs on any goroutine, where a panic would end the process.
func (s *Scheduler) wakeHost() {
	if s.onWake == nil {
		return
	}
	if err := guard(s.onWake); err != nil {
		s.inbox.Leave(message{post: func() { s.failWithoutTask("OnWake function", err) }})
	}
}

func (s *Scheduler) failWithoutTask(what string, err error) {
	s.failures = append(s.failures, failure{err: fmt.Errorf("co: %s: %w", what, err)})
}

// collect empties the inbox into posts and arrivals, and leaves only the arrivals that need a tick.
func (s *Scheduler) collect() {
	messages := s.inbox.Take(s.spareInbox)
	for _, m := range messages {
		if m.post != nil {
			s.posts = append(s.posts, m.post)
		} else if m.errand != nil {
			s.arrivals = append(s.arrivals, m.errand.waiter)
		}
	}
	clear(messages)
	s.spareInbox = messages[:0]
	s.arrivals = slices.DeleteFunc(s.arrivals, s.dismissArrival)
}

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

func (s *Scheduler) runPosts() {
	// Each is taken off first, so that after a runtime.Goexit the others still run once.
	all := s.posts
	for i, f := range all {
		all[i], s.posts = nil, all[i+1:]
		if err := guard(f); err != nil {
			s.failWithoutTask("posted function", err)
		}
	}
	s.posts = all[:0]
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
