package wait

import "github.com/coframe/coframe/internal/instr"

// Named runs step under a name, which then appears in failures, in a scheduler's Dump,
// in traces and on the preview's timeline. It changes nothing else, and costs no frame.
func Named(name string, step Instruction) Instruction {
	return instruction(&instr.Named{Around: around(step), Name: name}, 0)
}
