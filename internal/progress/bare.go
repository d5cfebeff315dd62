package progress

import "github.com/coframe/coframe/internal/instr"

// Named and Unscaled change nothing of what a save does, so whatever looks at the sort of an instruction looks past them.

// IsTransparent reports whether op is a Named or an Unscaled.
func IsTransparent(op instr.Op) bool {
	switch op.(type) {
	case *instr.Named, *instr.Unscaled:
		return true
	}
	return false
}

// Bare returns what is inside any Named and Unscaled that are around in.
func Bare(in instr.Instruction) instr.Instruction {
	for IsTransparent(in.Op()) {
		in = in.Op().(instr.Wrapper).Inner()
	}
	return in
}

// dressedLike returns bare inside the Named and Unscaled that are around model.
func dressedLike(model, bare instr.Instruction) instr.Instruction {
	switch op := model.Op().(type) {
	case *instr.Named:
		return instr.New(&instr.Named{Around: instr.Around{Step: dressedLike(op.Step, bare)}, Name: op.Name}, 0)
	case *instr.Unscaled:
		return instr.New(&instr.Unscaled{Around: instr.Around{Step: dressedLike(op.Step, bare)}}, 0)
	}
	return bare
}
