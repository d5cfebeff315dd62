package co

import (
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// The files of this package are of four sorts. docs/architecture.md defines the terms that they use.
//
//   - core_*.go are the machine that runs strands. They know no kind of wait or level but through core_kind.go.
//   - wait_*.go are the kinds of wait, and level_*.go the kinds of level.
//   - The others are the public API.

type (
	clock  = clocks.Clock[*strand]
	timer  = clocks.Timer[*strand]
	worker = workers.Worker[wait.Instruction]
)

// A strand is one line of execution: a task, or a branch of one. It is a stack of levels with one wait on top.
// The fields that a tick reads come first, so that they share cache lines.
type strand struct {
	next, prev *strand // in ring
	state
	task     *Task
	worker   *worker
	top      level
	topKind  instr.Kind // NoKind if there is no level
	unscaled bool
	saving   bool  // it is inside a save.Run, so it has a cursor
	timed    bool  // it is a branch that is nothing but a timer or a tween, whose deadline has come
	depth    int32 // of levels, those of the strands above included

	wait  instr.Instruction
	since time.Duration // its clock when the wait began
	turn  int64         // what the kind of wait keeps from one turn to the next
	ring  *ring
	timer timer

	parent *strand
	fork   *fork
	extra  *strandExtras
}

// strandExtras holds what most strands never need.
type strandExtras struct {
	outer      []level // below top
	firstOuter [1]level
	errand     *errand
	cursor     *progress.Cursor
	motion     *motion // while it is out of its place among the motions
	raised     error   // on its way to a Try
}

func (st *strand) extras() *strandExtras {
	if st.extra == nil {
		st.extra = new(strandExtras)
		st.extra.outer = st.extra.firstOuter[:0]
	}
	return st.extra
}

func (st *strand) scheduler() *Scheduler { return st.task.group.scheduler }

// shown returns what the strand waits on, as the user wrote it.
func (st *strand) shown() instr.Instruction {
	if st.topKind == instr.KindProgram {
		return st.top.instruction()
	}
	return st.wait
}

// clock returns the clock that the strand's waits run on.
func (st *strand) clock() *clock {
	t := st.task
	switch {
	case t.hasClocks:
		return t.extra.pick(st.unscaled)
	case st.unscaled:
		return t.group.unscaledClock()
	}
	return t.group.clock
}

// branches returns the branches of st that have begun, some of which may have ended.
func (st *strand) branches() []*strand {
	if st.phase != forked {
		return nil
	}
	return st.fork.branches
}

// walk calls f for st and for every branch below it that has not ended.
func (st *strand) walk(f func(*strand)) {
	if st.fate == ended {
		return
	}
	f(st)
	for _, b := range st.branches() {
		b.walk(f)
	}
}
