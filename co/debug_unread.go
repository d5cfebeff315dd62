package co

import (
	"errors"
	"log"
	"slices"
	"sync/atomic"
)

// An unreadError is the failures that one call returns. It notes whether anyone has looked at it,
// so that a host that ignores the result of Tick still learns of a panic.
type unreadError struct {
	errs []error
	read atomic.Bool // the host may pass the error to another goroutine
}

func (e *unreadError) Error() string { return errors.Join(e.Unwrap()...).Error() }

func (e *unreadError) Unwrap() []error {
	e.read.Store(true)
	return e.errs
}

// joinUnread is errors.Join, with a result that logUnread will print unless it has been read by then.
func (s *Scheduler) joinUnread(errs []error) error {
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	if len(errs) == 0 {
		return nil
	}
	s.unread = &unreadError{errs: errs}
	return s.unread
}

func (s *Scheduler) logUnread() {
	if e := s.unread; e != nil {
		s.unread = nil
		if !e.read.Load() {
			log.Printf("co: nothing has read this error, so check the result of Tick or set OnError: %v", e)
		}
	}
}
