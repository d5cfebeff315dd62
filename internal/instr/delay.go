package instr

import (
	"slices"
	"time"
)

// A Delayable is an Op that waits for its own turn in a Stagger, because it shows something meanwhile.
// The number of its instruction is the delay.
type Delayable interface{ WaitsForItsTurn() }

// Delayed returns step with the delay given to the Delayable that it begins with, or false if it begins with anything else.
// It looks only into a Sequence and a Named, which do the same whether they begin before the delay or after it.
func Delayed(step Instruction, delay time.Duration) (Instruction, bool) {
	switch op := step.op.(type) {
	case Delayable:
		return New(step.op, int64(delay)), true
	case *Named:
		if inner, ok := Delayed(op.Step, delay); ok {
			return New(&Named{Around{inner}, op.Name}, step.n), true
		}
	case *Sequence:
		if len(op.Steps) == 0 {
			break
		}
		if first, ok := Delayed(op.Steps[0], delay); ok {
			steps := slices.Clone(op.Steps)
			steps[0] = first
			return New(&Sequence{steps}, step.n), true
		}
	}
	return step, false
}
