package co

import (
	"bytes"
	"errors"
	"fmt"
	"runtime/debug"
)

var (
	// ErrStopped is the Err of a task that was stopped. A stop is not a failure, and is not reported.
	ErrStopped = errors.New("co: stopped")

	// ErrClosed is the Err of a task started on a closed group or scheduler, and the result of a Tick after Close.
	ErrClosed = errors.New("co: closed")

	// ErrReentrant is the result of a Tick, a Run or a Player's move from inside the same scheduler.
	ErrReentrant = errors.New("co: called from inside the scheduler: yield a wait, and let the host's loop tick")

	// ErrTooDeep fails a task that nests beyond [MaxDepth].
	ErrTooDeep = errors.New("co: nested too deep: look for endless recursion, or raise co.MaxDepth")

	// ErrRunaway fails a task that takes more than [MaxSteps] without time passing.
	ErrRunaway = errors.New("co: too many steps with no real wait: yield wait.Frame() in the loop, or raise co.MaxSteps")
)

// A PanicError is the failure of user code that panicked.
type PanicError struct {
	Value any    // what was passed to panic
	Stack []byte // where it happened, as debug.Stack prints it
}

// newPanicError must be called from the defer that recovered value, while the stack still shows the panic.
func newPanicError(value any) *PanicError {
	if e, ok := value.(*PanicError); ok && e != nil && e.Value == any(errReplaced) { // it has the stack that matters
		return e
	}
	return &PanicError{Value: value, Stack: debug.Stack()}
}

// Error returns the value, and the stack from the panic down.
func (e *PanicError) Error() string {
	from := bytes.Index(e.Stack, []byte("\npanic(")) + 1 // above that is only the code that recovered it
	return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack[from:])
}

// Unwrap returns Value if that is an error, and else nil.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// guard calls f, and returns its panic as an error.
func guard(f func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = newPanicError(value)
		}
	}()
	f()
	return nil
}
