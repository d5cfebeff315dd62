package wait

import (
	"iter"

	"github.com/coframe/coframe/internal/instr"
)

// For runs seq as a nested coroutine, and is over when seq returns. It shares the goroutine
// of the coroutine around it, so entering it is a function call, and depth does not slow a resume.
func For(seq iter.Seq[Instruction]) Instruction {
	if seq == nil {
		panicNil("For", "seq")
	}
	return instruction(instr.For[Instruction](seq), 0)
}

// A Machine is a coroutine written by hand as a state machine. It needs no goroutine. It may also be a [Stopper].
type Machine interface {
	// Next does the work up to the next wait and returns that wait, or false at the end.
	Next() (Instruction, bool)
}

// ForMachine runs m as a nested coroutine, from the state that m is in.
func ForMachine(m Machine) Instruction {
	if m == nil {
		panicNil("ForMachine", "m")
	}
	return instruction(instr.Machine[Instruction]{Stepper: m}, 0)
}

// A Stopper is a [Waiter] or [Machine] that has something to clean up.
type Stopper interface {
	// Stop is called once if the wait is cut short by a stop, a lost race or a failure, its own panic included.
	// It is not called if the wait came to its end, or never began.
	Stop()
}
