package wait

import "github.com/coframe/coframe/internal/instr"

// Do calls f, and does not wait.
func Do(f func()) Instruction {
	if f == nil {
		panicNil("Do", "f")
	}
	return instruction(instr.Do(f), 0)
}

// Lazy calls build each time it begins, and runs the result.
// Use it for a step that depends on what came before, or that needs fresh state for each run.
func Lazy(build func() Instruction) Instruction {
	if build == nil {
		panicNil("Lazy", "build")
	}
	return instruction(instr.Lazy[Instruction](build), 0)
}

// Sequence runs the steps in turn, with no time between them. With none it does not wait.
func Sequence(steps ...Instruction) Instruction {
	return instruction(&instr.Sequence{Steps: copyOf(steps)}, int64(len(steps)))
}

// Repeat runs step n times. With n of 0 or less it does not run it.
func Repeat(n int, step Instruction) Instruction {
	return instruction(&instr.Repeat{Around: around(step)}, int64(n))
}

// Loop runs step again and again, until it is stopped or fails.
// If step never really waits, the task fails with co.ErrRunaway.
func Loop(step Instruction) Instruction {
	return instruction(&instr.Repeat{Around: around(step), Endless: true}, 0)
}
