package co

import (
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/waitlist"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// The files of this package are of four sorts. docs/architecture.md defines the terms that they use.
//
//   - core_*.go are the machine that runs strands. It has built in what a tick must do without a look in a table, or
//     what is made of strands itself: Frame, timers, motions, forks, Seqs, machines and programs.
//   - wait_*.go, level_*.go and steps.go are the kinds, and kinds.go is the table through which alone the core
//     reaches them. walls_test.go keeps that true.
//   - replay_*.go serve tapes and sessions, and debug_*.go serve dumps, traces and stalls.
//     walls_test.go lists the calls that the core makes into them.
//   - The others are the public API, and what only it needs.

type (
	clock    = clocks.Clock[*strand]
	timer    = clocks.Timer[*strand]
	ring     = waitlist.Ring[*strand]
	waitList = waitlist.List[*strand]
	handle   = waitlist.Handle[*strand]
	worker   = workers.Worker[wait.Instruction]
)

// A strand is one line of execution: a task, or a branch of one. It is a stack of levels with one wait on top.
// The fields that a tick reads come first, so that they share cache lines.
type strand struct {
	link waitlist.Link[*strand] // its ticket is 0 unless it is at rest
	state
	depth  int32 // how many levels it has, with those of the strands above it
	task   *Task
	worker *worker

	top        level
	topKind    instr.Kind // NoKind if there is no level
	lastWait   lastWait   // how its latest wait ended
	uncalled   bool       // the top level is a Seq that has not been called yet
	inIdleLoop bool       // it, or a strand above it, may have an idleLoop
	saving     bool       // it has a bookmark
	timed      bool       // it is a branch that is nothing but a timer or a tween, whose deadline has come
	inUnscaled bool       // it, or a strand above it, is inside an Unscaled

	wait    instr.Instruction
	since   time.Duration // its clock when the wait began
	counted int64         // how much of the wait its kind has accounted for, in the wait's own unit; 0 at first
	timer   timer

	parent *strand
	fork   *fork
	extra  *strandExtras
}

// strandExtras holds what most strands never need.
type strandExtras struct {
	outer      []level // the levels below top, outermost first
	firstOuter [1]level
	asyncOp    *asyncOp
	bookmark   bookmark
	motion     *motion // its motion, while a pause or a skip keeps that out of every store
	idleLoop   idleLoop
	catchLevel int   // the index of the level that a catching strand unwinds to
	raised     error // the error that is on its way to a Try
}

func (st *strand) extras() *strandExtras {
	if st.extra == nil {
		st.extra = new(strandExtras)
		st.extra.outer = st.extra.firstOuter[:0]
	}
	return st.extra
}

func (st *strand) scheduler() *Scheduler { return st.task.group.scheduler }

func (st *strand) unscaled() bool { return st.inUnscaled }

// clock returns the clock that the strand's waits run on.
func (st *strand) clock() *clock {
	t := st.task
	switch {
	case t.hasClocks:
		return t.extra.pick(st.unscaled())
	case st.unscaled():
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
