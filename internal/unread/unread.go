// Package unread logs the errors that a host has ignored, so that a task's panic never passes in silence.
package unread

import (
	"errors"
	"log"
	"slices"
	"sync/atomic"
)

// A Tracker remembers the last error that it has made. The zero value is ready for use.
type Tracker struct{ last *joined }

// A joined is the errors that one call returns. It notes whether anyone has looked at it.
type joined struct {
	errs []error
	read atomic.Bool // the host may pass the error to another goroutine
}

func (e *joined) Error() string { return errors.Join(e.Unwrap()...).Error() }

func (e *joined) Unwrap() []error {
	e.read.Store(true)
	return e.errs
}

// Join is errors.Join, with a result that Log prints unless its Error or Unwrap has been called by then. It keeps errs.
func (t *Tracker) Join(errs []error) error {
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	if len(errs) == 0 {
		return nil
	}
	t.last = &joined{errs: errs}
	return t.last
}

// Log prints the last result of Join, once, if nothing has read it.
func (t *Tracker) Log() {
	if e := t.last; e != nil {
		t.last = nil
		if !e.read.Load() {
			log.Printf("co: nothing has read this error, so check the result of Tick or set OnError: %v", e)
		}
	}
}

// errNone is in no error's tree, so a search for it visits them all.
var errNone = errors.New("unread: none")

// MarkRead keeps err from being logged. It is for a caller that passes err on in a Join of its own.
func MarkRead(err error) { _ = errors.Is(err, errNone) }
