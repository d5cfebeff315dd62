package co

import (
	"context"
	"errors"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/labels"
)

// A job is the function of a Go or an Async. It comes back through the inbox, and is delivered in stage 2.
type jobWait struct{ begins[*instr.Job] }

var errJobExited = errors.New("co: the function of a wait.Go or wait.Async called runtime.Goexit: return an error instead")

func (k *jobWait) begin(s *Scheduler, st *strand) {
	job := k.op(st)
	ctx, cancel := context.WithCancel(context.Background())
	e := &asyncOp{cancel: cancel, err: errJobExited}
	st.extras().asyncOp = e
	ofTask := labels.Current()
	s.park(st)
	e.waiter = st.link.Handle()
	if s.tapePort != nil && !job.Background {
		s.tapePort.number(e)
	}
	if job.Run == nil { // a replay's tape.Once, which only waits for the tape to say that it has ended
		e.err, e.expected = nil, true
		s.inbox.SendQuietly(message{asyncOp: e})
		return
	}
	go func() {
		ofTask.Apply()
		defer func() {
			if value := recover(); value != nil {
				e.err = newPanicError(value)
			}
			if ctx.Err() == nil {
				s.inbox.Send(message{asyncOp: e})
			}
		}()
		e.store, e.err = job.Run(ctx)
		e.expected = true
	}()
}

func (*jobWait) onlyParks(*strand) bool { return false }

func (*jobWait) leave(st *strand) {
	if e := st.extra.asyncOp; e.number != 0 {
		st.scheduler().tapePort.forget(e)
	}
	st.cancelAsyncOp()
}

// waitList holds the jobs that a skip must wait for, which are not those of the offspring that it carries.
func (k *jobWait) waitList(s *Scheduler, st *strand) *waitList {
	if st.extra.asyncOp.arrived || k.op(st).Background {
		return nil
	}
	return &s.agendaIn(st.task.enteredSkip()).jobs
}

func (*jobWait) need(st *strand) tickNeed {
	if st.extra.asyncOp.arrived {
		return needsStageTwo
	}
	return needsNothing
}

// check delivers the result, since only a job that has arrived is checked.
func (*jobWait) check(s *Scheduler, st *strand) {
	e := st.extra.asyncOp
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
