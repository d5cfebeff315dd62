package co

import (
	"errors"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// An Await waits for an instruction, inside a [Script]. It belongs to that script's own task or branch.
type Await func(wait.Instruction)

// errUnwind is the panic that unwinds a stopped Script. Only a misused await lets it out.
var errUnwind = errors.New("co: await of a stopped Script called outside that Script: use the await that you were given")

// A scriptRun is the state of one run of a Script.
type scriptRun struct {
	top      uintptr // the stack's address above the body
	stopped  bool
	replaced *PanicError // the user's panic, if the unwinding has replaced one
}

// stop is called by an await that is about to unwind. It is not inlined, since panicUnderWay counts its frame.
//
//go:noinline
func (run *scriptRun) stop(body func(Await)) {
	run.stopped = true
	if at := siteOf(body, run.top-stackAddress()); run.replaced == nil && !at.isKnownDirect() {
		run.replaced = panicUnderWay(at)
	}
}

// Script makes a routine of body, in which a wait is one line and needs no check.
//
// When the script is stopped, await does not return: it unwinds body with a private panic, which runs its defers
// and is no failure. A recover in body catches that too, but every later await unwinds again, also one in a defer.
// So clean-up that must wait starts a new task.
//
// If a stop finds an await in a defer that a panic is running, the task fails with that panic's stack. That is
// so after a recover in the same defer too, so a script that handles a panic waits once the defer has returned.
//
//go:noinline
func Script(body func(Await)) Routine {
	// Not inlined, so that a dump can tell these closures from the user's by their names.
	if body == nil {
		panic("co.Script: body is nil: pass the function to run")
	}
	return func(yield func(wait.Instruction) bool) {
		if yield == nil { // see instr.BodyName
			panic(instr.BodyName(instr.FuncName(body)))
		}
		run := scriptRun{top: stackAddress()}
		defer func() {
			if !run.stopped {
				return
			}
			if value := recover(); value != nil && value != any(errUnwind) {
				panic(value) // the first panic's frames are still on the stack
			}
			if run.replaced != nil {
				panic(run.replaced)
			}
		}()
		body(func(in wait.Instruction) {
			if run.stopped || !yield(in) {
				run.stop(body)
				unwind()
			}
		})
	}
}

// Call runs body as a nested [Script]. It is wait.For(Script(body)).
func Call(body func(Await)) wait.Instruction {
	if body == nil {
		panic("co.Call: body is nil: pass the function to run")
	}
	return wait.For(Script(body))
}
