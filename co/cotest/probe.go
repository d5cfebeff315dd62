package cotest

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A probe is told of each instruction that really waits, as it begins to.
type probe func(wait.Instruction)

// insert returns a step that behaves as the given one, with the probe in all of its waits.
func (p probe) insert(step wait.Instruction) wait.Instruction {
	in := instr.Instruction(step)
	inner := func(in instr.Instruction) instr.Instruction { return instr.Instruction(p.insert(wait.Instruction(in))) }
	each := func(steps []instr.Instruction) (probed []instr.Instruction) {
		for _, step := range steps {
			probed = append(probed, inner(step))
		}
		return probed
	}
	with := func(op instr.Op) wait.Instruction { return wait.Instruction(instr.New(op, in.N())) }

	switch op := in.Op().(type) {
	case instr.Do, instr.Fail:
		return step
	case instr.For[wait.Instruction]:
		return wait.For(func(yield func(wait.Instruction) bool) {
			op(func(step wait.Instruction) bool { return yield(p.insert(step)) })
		})
	case instr.Machine[wait.Instruction]:
		return wait.ForMachine(probedMachine{op.Stepper, p})
	case instr.Lazy[wait.Instruction]:
		return wait.Lazy(func() wait.Instruction { return p.insert(op()) })
	case *instr.Sequence:
		return with(&instr.Sequence{Steps: each(op.Steps)})
	case *instr.Repeat:
		return with(&instr.Repeat{Step: inner(op.Step), Endless: op.Endless})
	case *instr.Unscaled:
		return with(&instr.Unscaled{Step: inner(op.Step)})
	case *instr.Try:
		return with(&instr.Try{Err: op.Err, Step: inner(op.Step)})
	case *instr.Fork:
		fork := *op
		fork.Branches = each(op.Branches)
		return with(&fork)
	}
	// The second branch begins only if the first has to wait.
	return wait.Race(step, wait.Sequence(wait.Do(func() { p(step) }), wait.Forever()))
}

type probedMachine struct {
	machine wait.Machine
	probe   probe
}

func (m probedMachine) Next() (wait.Instruction, bool) {
	step, more := m.machine.Next()
	return m.probe.insert(step), more
}

func (m probedMachine) Stop() {
	if stopper, ok := m.machine.(wait.Stopper); ok {
		stopper.Stop()
	}
}
