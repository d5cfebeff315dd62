package co

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// keptErrors is how many of one task's failures are kept. Each of thousands of
// levels or branches may panic as it unwinds, and a stack for each would fill the memory.
const keptErrors = 8

// A failure is what has gone wrong in a task, or in code that belongs to none.
type failure struct {
	task    *Task
	groups  *hook.GroupPath // the task's, which forgets its group as it ends
	where   string          // the named steps and the line at which the task first failed
	errs    []error
	dropped int   // how many errors there were beyond keptErrors
	err     error // the errors joined; it is set when the task is done
	frame   int64 // the frame in which the failure was queued
}

// A failureLog remembers failures after they have been reported, for dumps.
type failureLog struct {
	first *failure // the first failure is kept for good, since it is often the cause of the others
	last  []*failure
	count int
}

const keptFailures = 5

func (s *Scheduler) queueFailure(f *failure) {
	f.frame = s.frame
	s.failures = append(s.failures, f)
	log := &s.failed
	if log.count == 0 {
		log.first = f
	}
	if len(log.last) == keptFailures {
		log.last = slices.Delete(log.last, 0, 1)
	}
	log.last = append(log.last, f)
	log.count++
}

func (c controls) Failures() (kept []hook.Failure, all int) {
	log := &c.s.failed
	if log.count > len(log.last) {
		kept = append(kept, hook.Failure{Frame: log.first.frame, Err: log.first.named()})
	}
	for _, f := range log.last {
		kept = append(kept, hook.Failure{Frame: f.frame, Err: f.named()})
	}
	return kept, log.count
}

// fail ends the task of st with err, past any Try. It must not be called from a worker.
func (s *Scheduler) fail(st *strand, err error) { s.failAt(st, err, true) }

// Panicked fails the strand whose code has panicked. It is called from the defer that recovered value.
func (st *strand) Panicked(value any) {
	var err error
	if x := st.task.extra; x == nil || x.failure == nil || len(x.failure.errs) < keptErrors {
		err = newPanicError(value)
	}
	st.scheduler().failAt(st, err, false)
}

// failAt ends the task of st with err. askWorkers has the error name the user's line.
// It must be false if a worker of st is running, since asking a worker switches to it.
func (s *Scheduler) failAt(st *strand, err error, askWorkers bool) {
	x := st.task.extras()
	if x.failure == nil {
		x.failure = &failure{task: st.task, groups: st.task.group.path, where: s.whereItFailed(st, err, askWorkers)}
		if s.hub.Wants(hook.Failed) {
			e := s.newEvent(hook.Failed)
			st.describeIn(e)
			e.Err = err
			s.hub.Emit(e)
		}
	}
	if f := x.failure; len(f.errs) < keptErrors {
		f.errs = append(f.errs, err)
	} else {
		f.dropped++
	}
	s.mark(&st.task.strand)
	st.unwindOutTo(nil)
}

// conclude queues the failure of a task that has ended, to be reported.
func (s *Scheduler) conclude(f *failure) {
	if f.dropped > 0 {
		f.errs = append(f.errs, errors.New("and "+instr.Count(f.dropped, "more failure", "more failures")))
	}
	f.err = f.errs[0]
	if len(f.errs) > 1 {
		f.err = errors.Join(f.errs...)
	}
	s.queueFailure(f)
}

func (f *failure) named() error {
	if f.task == nil {
		return f.err
	}
	return fmt.Errorf("co: %s%s: %w", f.task.labelIn(f.groups), f.where, f.err)
}

func (s *Scheduler) failWithoutTask(what string, err error) {
	f := &failure{err: fmt.Errorf("co: %s: %w", what, err)}
	if s.hub.Wants(hook.CallerFailed) {
		s.emitEvent(event{Kind: hook.CallerFailed, Err: f.err})
	}
	s.queueFailure(f)
}

// report passes on each failure that is queued, once: to OnError, or else in the error that it returns.
func (s *Scheduler) report() error {
	if len(s.failures) == 0 && s.unreturned == nil {
		return nil
	}
	errs := []error{s.unreturned}
	s.unreturned = nil
	for range len(s.failures) {
		f := s.failures[0]
		s.failures = s.failures[1:]
		if s.onError == nil {
			errs = append(errs, f.named())
		} else if err := s.callRepeatable(func() { s.onError(f.task, f.err) }); err != nil {
			errs = append(errs, f.named(), fmt.Errorf("co: OnError function: %w", err))
		}
	}
	if len(s.failures) == 0 {
		s.failures = nil
	}
	return s.unread.Join(errs)
}

// mayUse is given the scheduler that owns what st is about to wait on. If that is not s, it fails st and returns false.
func (s *Scheduler) mayUse(owner *Scheduler, st *strand) bool {
	if owner != s {
		s.fail(st, fmt.Errorf("co: %v: it is in use by another scheduler: reach that one through Post", st.wait))
	}
	return owner == s
}
