package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// PauseDuring runs step as part of the task that yields it, on that task's clock, and keeps the
// group paused until step ends, however it ends. Pauses stack: the group goes on when the last is over.
//
// A task of the group itself would wait for ever, so it fails instead, and no wait.Try catches that.
// For a hit-stop from inside, use [Group.ScaleDuring] with a factor of 0 around a wait.Unscaled step.
func (g *Group) PauseDuring(step wait.Instruction) wait.Instruction {
	g.owner()
	return instruction(&pauseDuring{instr.Around{Step: instr.Instruction(step)}, g})
}

// ScaleDuring runs step as part of the task that yields it, on that task's clock, and multiplies the group's scale
// by factor until step ends, however it ends. Factors stack, and [Group.Scale] still reports the group's own setting.
// A negative, infinite or NaN factor panics.
func (g *Group) ScaleDuring(factor float64, step wait.Instruction) wait.Instruction {
	g.owner()
	mustBeScale("co.ScaleDuring: factor", factor)
	return instruction(&scaleDuring{instr.Around{Step: instr.Instruction(step)}, g, factor})
}
