package wait

import "github.com/coframe/coframe/internal/instr"

// An Instruction describes a wait or a step. It is opaque and not comparable. The zero value is [Frame].
//
// It holds no run state, so any number of tasks can run it at once. What it points
// to, such as a [Machine] or a result, is shared with it; [Lazy] makes a fresh one for each run.
type Instruction instr.Instruction

// String describes the instruction for a log or a debugger, as in "Duration(1.5s)". The wording may change.
func (in Instruction) String() string { return instr.Instruction(in).String() }

func instruction(op instr.Op, n int64) Instruction { return Instruction(instr.New(op, n)) }

func around(step Instruction) instr.Around { return instr.Around{Step: instr.Instruction(step)} }

// copyOf keeps an instruction from changing with the caller's slice.
func copyOf(steps []Instruction) []instr.Instruction {
	copied := make([]instr.Instruction, len(steps))
	for i, step := range steps {
		copied[i] = instr.Instruction(step)
	}
	return copied
}

func panicNil(call, argument string) {
	panic("wait." + call + ": " + argument + " is nil: pass one, or leave this step out")
}
