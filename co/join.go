package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

func instruction(op instr.Op) wait.Instruction { return wait.Instruction(instr.New(op, 0)) }

// UntilDone waits until the task is done, however it ends; [Task.Err] then says how. If it is done there is no wait.
//
// The waiter goes on at the instant the task ends, as soon as no task is running or
// unwinding, and before anything else that is due. It must belong to the same scheduler.
func (t *Task) UntilDone() wait.Instruction { return instruction((*untilDone)(t)) }

// UntilIdle waits until the group and its subgroups have no task left but the one that waits.
// The waiter goes on as for [Task.UntilDone]. Two tasks of the group that both wait so keep each other waiting.
func (g *Group) UntilIdle() wait.Instruction {
	g.owner()
	return instruction((*untilIdle)(g))
}
