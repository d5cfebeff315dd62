package co

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// caught takes the place of a Try level while an error unwinds to it.
type caught struct {
	*instr.Try
	raised error
}

// raise unwinds the live strand st with an expected error, up to the nearest Try. A nil error does nothing.
func (s *Scheduler) raise(st *strand, err error) {
	if err == nil {
		return
	}
	for catcher := st; catcher != nil; catcher = catcher.parent {
		if l := catcher.nearestTry(); l != nil {
			l.op = &caught{l.op.(*instr.Try), err}
			catcher.fate = catching
			s.leaveWait(catcher)
			s.markBranches(catcher)
			st.unwindOutTo(catcher)
			return
		}
	}
	s.fail(st, err)
}

func (st *strand) nearestTry() *level {
	if _, ok := st.top.op.(*instr.Try); ok {
		return &st.top
	}
	for i, l := range slices.Backward(st.outer) {
		if _, ok := l.op.(*instr.Try); ok {
			return &st.outer[i]
		}
	}
	return nil
}

// fail ends the task of st with err, past any Try.
func (s *Scheduler) fail(st *strand, err error) {
	t := st.task
	if x := t.extras(); x.err == nil {
		x.err, x.origin = err, t.origin()
	} else {
		x.err = errors.Join(x.err, err)
	}
	s.mark(&t.strand)
	st.unwindOutTo(nil)
}

// unwindOutTo makes a failure unwind from where it happened, and not from the last branch as a stop does.
func (st *strand) unwindOutTo(catcher *strand) {
	for ; st != catcher; st = st.parent {
		st.fate = unwinding
	}
}

// Panicked fails the strand whose code has panicked. It is called from the defer that recovered value.
func (st *strand) Panicked(value any) { st.task.group.scheduler.fail(st, newPanicError(value)) }

// A failure waits to be reported. Its task is nil if the code that panicked belongs to none.
type failure struct {
	task *Task
	err  error
}

func (f failure) named() error {
	if f.task == nil {
		return f.err
	}
	return fmt.Errorf("co: %s: %w", f.task.label(), f.err)
}

func (s *Scheduler) failWithoutTask(what string, err error) {
	s.failures = append(s.failures, failure{err: fmt.Errorf("co: %s: %w", what, err)})
}

// report hands over the failures so far, each once: to OnError, or else in its result.
func (s *Scheduler) report() error {
	if len(s.failures) == 0 && s.unreturned == nil {
		return nil
	}
	errs := []error{s.unreturned}
	s.unreturned = nil
	for range len(s.failures) {
		f := s.failures[0]
		if s.failures = s.failures[1:]; len(s.failures) == 0 {
			s.failures = nil
		}
		if s.onError == nil {
			errs = append(errs, f.named())
		} else if err := guard(func() { s.onError(f.task, f.err) }); err != nil {
			errs = append(errs, f.named(), fmt.Errorf("co: OnError function: %w", err))
		}
	}
	return errors.Join(errs...)
}
