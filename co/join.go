package co

import (
	"fmt"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// UntilDone waits until the task is done, however it ends; [Task.Err] then says how. If it is done there is no wait.
//
// The waiter goes on at the instant the task ends, as soon as no task is running or
// unwinding, and before anything else that is due. It must belong to the same scheduler.
func (t *Task) UntilDone() wait.Instruction { return instruction((*doneWait)(t)) }

// UntilIdle waits until the group and its subgroups have no task left but the one that waits.
// The waiter goes on as for [Task.UntilDone]. Two tasks of the group that both wait so keep each other waiting.
func (g *Group) UntilIdle() wait.Instruction {
	g.owner()
	return instruction((*idleWait)(g))
}

func instruction(op ownWait) wait.Instruction { return wait.Instruction(instr.New(op, 0)) }

type doneWait Task

func (w *doneWait) Describe(int64) string { return "UntilDone(" + (*Task)(w).label() + ")" }

func (w *doneWait) begin(s *Scheduler, st *strand) {
	if t := (*Task)(w); !t.Done() {
		s.parkOn(t.group.scheduler, st, &t.extras().waiters)
	}
}

type idleWait Group

func (*idleWait) Describe(int64) string { return "UntilIdle()" }

func (w *idleWait) begin(s *Scheduler, st *strand) {
	g := (*Group)(w)
	others, waiters := g.count, &g.idleOutside
	for above := st.task.group; above != nil; above = above.parent {
		if above == g {
			others, waiters = others-1, &g.idleInside
		}
	}
	if others > 0 {
		s.parkOn(g.scheduler, st, waiters)
	}
}

// parkOn parks st in r, which the scheduler owner serves.
func (s *Scheduler) parkOn(owner *Scheduler, st *strand, r *ring) {
	if owner != s {
		s.fail(st, fmt.Errorf("co: %v: it is in use by another scheduler: reach that one through Post", st.wait))
		return
	}
	s.park(st, r)
}

// awaken ends the waits. Their strands go on when the stack is next empty.
func (s *Scheduler) awaken(over []claim) {
	for _, c := range over {
		c.strand.phase = onward
		s.awakened.pushBack(c.strand)
	}
}
