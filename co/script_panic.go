package co

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
)

// A stopped Script unwinds with a panic, and Go drops an earlier panic that a later one replaces. An await in a
// defer would thus hide the user's panic. Go tells nobody of a panic but the defer that recovers it, so this reads the stack.

// errReplaced stands for a panic whose value is out of reach. The failure's stack shows where it happened.
var errReplaced = errors.New("a panic was under way when an await in a defer unwound this stopped Script: " +
	"see the stack, and start a new task for clean-up that must wait")

// unwind is the panic of a stopped Script's await. It is a function of its own so that a stack tells it from the user's panics.
//
//go:noinline
func unwind() { panic(errUnwind) }

// callsDefers is the address in the runtime from which a panic calls deferred functions.
var callsDefers = func() (pc uintptr) {
	defer func() {
		var caller [1]uintptr
		runtime.Callers(2, caller[:]) // past Callers and this function
		pc = caller[0]
		_ = recover()
	}()
	panic(errUnwind)
}()

// panicUnderWay is called by an await. It returns the user's panic whose defers the innermost Script is running, or nil.
// It is not inlined, so that its buffer does not grow the stack of every stopped script.
//
//go:noinline
func panicUnderWay(at awaitSite) *PanicError {
	var buffer [64]uintptr
	callers := buffer[:runtime.Callers(4, buffer[:])] // past Callers, this function, stop and the await
	if !slices.Contains(callers, callsDefers) {
		at.noteIfDirect(callers[0], callers[1])
		return nil
	}
	panics := panicsOfUser(slices.Clone(callers))
	if panics == 0 {
		return nil
	}
	// The user's code may have recovered errUnwind and panicked with it again. A traceback prints each panic's argument.
	stack := debug.Stack()
	if raisedAgain := bytes.Count(stack, fmt.Appendf(nil, ", %p", errUnwind)) - bytes.Count(stack, []byte(unwindName+"(")); raisedAgain >= panics {
		return nil
	}
	return &PanicError{Value: errReplaced, Stack: stack}
}

var unwindName = runtime.FuncForPC(reflect.ValueOf(unwind).Pointer()).Name()

// panicsOfUser counts the panics on the stack, down to the innermost Script, that unwind did not raise.
func panicsOfUser(callers []uintptr) (count int) {
	frames := runtime.CallersFrames(callers)
	for f, more := frames.Next(); more && !instr.InScript(f.Function); f, more = frames.Next() {
		switch {
		case f.Function == "runtime.gopanic":
			count++
		case strings.HasPrefix(f.Function, unwindName):
			count--
		}
	}
	return count
}
