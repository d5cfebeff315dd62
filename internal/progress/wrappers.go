package progress

import "github.com/coframe/coframe/internal/instr"

// IsTransparent reports whether op is a Named or an Unscaled. Those two wrappers change nothing of what a save does,
// so code that asks what kind of instruction a step holds must look inside them.
func IsTransparent(op instr.Op) bool {
	switch op.(type) {
	case *instr.Named, *instr.Unscaled:
		return true
	}
	return false
}

// Unwrap returns the instruction inside any transparent wrappers that are around in.
func Unwrap(in instr.Instruction) instr.Instruction {
	for IsTransparent(in.Op()) {
		in = in.Op().(instr.Wrapper).Inner()
	}
	return in
}

// replaceInner returns wrapped, with inner in place of the instruction inside its transparent wrappers.
func replaceInner(wrapped, inner instr.Instruction) instr.Instruction {
	switch op := wrapped.Op().(type) {
	case *instr.Named:
		return instr.New(&instr.Named{Around: instr.Around{Step: replaceInner(op.Step, inner)}, Name: op.Name}, 0)
	case *instr.Unscaled:
		return instr.New(&instr.Unscaled{Around: instr.Around{Step: replaceInner(op.Step, inner)}}, 0)
	}
	return inner
}
