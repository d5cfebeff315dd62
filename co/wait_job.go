package co

import (
	"context"
	"errors"

	"github.com/coframe/coframe/internal/instr"
)

// A job is the function of a Go or an Async. It comes back through the inbox, and is delivered in stage 2.

func init() {
	kinds[instr.KindJob] = kind{
		begin: beginJob, plain: always, line: jobsLine,
		ready: func(st *strand) bool { return st.extra.errand.arrived },
		turn:  deliver, leave: cancelErrand,
	}
}

// An errand is what goes on outside the scheduler on behalf of a wait.
type errand struct {
	cancel  func()
	waiter  claim
	arrived bool

	// A job's goroutine writes these before it sends the errand back.
	store    func()
	err      error
	expected bool // err was returned, so a Try can catch it
}

var errJobExited = errors.New("co: the function of a wait.Go or wait.Async called runtime.Goexit: return an error instead")

func beginJob(s *Scheduler, st *strand) {
	job := st.wait.Op().(*instr.Job)
	ctx, cancel := context.WithCancel(context.Background())
	e := &errand{cancel: cancel, err: errJobExited}
	st.extras().errand = e
	s.park(st, instr.KindJob)
	e.waiter = claimOn(st)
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

// jobsLine holds the jobs that a skip must wait for.
func jobsLine(s *Scheduler, st *strand) *line {
	if st.extra.errand.arrived || st.wait.Op().(*instr.Job).Background {
		return nil
	}
	return &s.agendaOf(st.task).jobs
}

// arrive takes a job that has come back.
func (s *Scheduler) arrive(e *errand) {
	if e.waiter.valid() {
		e.arrived = true
		s.unlink(e.waiter.strand)
		s.ordinary.arrivals.Add(e.waiter)
	}
}

func deliver(s *Scheduler, st *strand) {
	e := st.extra.errand
	if dropsValue := e.err != nil && e.store != nil; e.expected && !dropsValue {
		e.cancel = func() {}
	}
	s.leaveWait(st)
	switch {
	case !e.expected:
		s.fail(st, e.err)
	case e.err != nil:
		s.raise(st, e.err)
	case e.store != nil:
		e.store()
	}
}

func cancelErrand(_ *Scheduler, st *strand) {
	st.extra.errand.cancel()
	st.extra.errand = nil
}
