package cotrace

import (
	"cmp"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Cost is the wall time that one task took in a tick.
type Cost struct {
	Task  *co.Task
	Where string // its name, and the user's function
	Time  time.Duration
}

// LastTick returns each task's own wall time in the last tick that has ended, dearest first.
// A task's branches, conditions and tweens count toward it. The tasks that it starts or wakes do not.
func (r *Recorder) LastTick() []Cost {
	list := make([]Cost, len(r.lastTick.list))
	for i, c := range r.lastTick.list {
		list[i] = Cost{Task: c.task, Where: c.String() + ", " + functionOf(c.origin), Time: c.total}
	}
	slices.SortStableFunc(list, func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) })
	return list
}

// costs are those of one tick.
type costs struct {
	list  []cost
	place map[uint64]int // in list, by the task's id
}

type cost struct {
	who
	origin         instr.Instruction // of its longest run
	total, longest time.Duration
}

func (c *costs) clear() {
	clear(c.list)
	clear(c.place)
	c.list = c.list[:0]
}

func (c *costs) add(r *run) {
	i, known := c.place[r.id]
	if !known {
		if c.place == nil {
			c.place = map[uint64]int{}
		}
		i = len(c.list)
		c.place[r.id], c.list = i, append(c.list, cost{who: r.who})
	}
	task, took := &c.list[i], r.to-r.from
	task.total += took
	if took >= task.longest {
		task.origin, task.longest = r.origin, took
	}
}

func isCoroutine(in instr.Instruction) bool {
	return in.Kind() == instr.KindFor || in.Kind() == instr.KindMachine
}

// functionOf names the user's function in an instruction.
func functionOf(in instr.Instruction) string {
	switch op := in.Op().(type) {
	case instr.For[wait.Instruction]:
		return instr.SeqName(op)
	case instr.Over:
		return "Over(" + instr.FuncName(op) + ")"
	}
	return in.String()
}
