package co

import (
	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

type (
	clock     = clocks.Clock[*strand]
	timer     = clocks.Timer[*strand]
	worker    = workers.Worker[wait.Instruction]
	forOp     = instr.For[wait.Instruction]
	machineOp = instr.Machine[wait.Instruction]
	lazyOp    = instr.Lazy[wait.Instruction]
)

// A strand is one line of execution: a task, or a branch of one. It is a stack of levels with one wait on top.
// The fields that a tick reads come first, and a Task with its strand fills Go's 256-byte size class.
type strand struct {
	next, prev *strand // in ring
	ticket     uint64  // when the wait began; 0 if there is none
	task       *Task
	fate       fate
	phase      phase
	buried     bool // running, but below another strand
	unscaled   bool
	depth      int32 // of levels, those of the strands above included
	worker     *worker
	wait       instr.Instruction
	top        level
	count      int64 // frames left, or the clock at the last call

	ring   *ring
	timer  timer
	errand *errand
	outer  []level // below top
	parent *strand
	fork   *fork
}

// A fate says whether a strand goes on. See stop.go.
type fate uint8

const (
	live      fate = iota
	catching       // unwinds up to a Try, and then is live again
	marked         // will be unwound by whatever encloses it
	unwinding      // unwinds to its end
	ended
)

// A phase says what a strand does when it next runs.
type phase uint8

const (
	onward  phase = iota // ask the top level for the next instruction
	pending              // begin the instruction in wait
	waiting              // nothing, until it is woken
	forked               // tend the branches
)

// offer gives st its next instruction.
func (st *strand) offer(in instr.Instruction) { st.wait, st.phase = in, pending }

// park takes the running strand off the stack, to wait in r, or on something else if r is nil.
func (s *Scheduler) park(st *strand, r *ring) {
	st.phase = waiting
	s.rest(st, r)
}

// rest is park for a strand that keeps its phase.
func (s *Scheduler) rest(st *strand, r *ring) {
	s.tickets++
	st.ticket = s.tickets
	if r != nil {
		r.pushBack(st)
	}
	s.pop()
}

// leaveWait undoes whatever could wake st. Every wait ends here, however it ends.
func (s *Scheduler) leaveWait(st *strand) {
	s.unlink(st)
	st.ticket = 0
	st.timer.Cancel()
	if st.errand != nil {
		st.errand.cancel()
		st.errand = nil
	}
	if st.phase == waiting {
		st.phase = onward
	}
}

// clock returns the clock that the strand's waits run on.
func (st *strand) clock() *clock {
	t := st.task
	switch {
	case t.everPaused:
		return t.extra.pick(st.unscaled)
	case st.unscaled:
		return t.group.unscaledClock()
	}
	return t.group.clock
}

// prefetch reads the strand that will probably run next, and its worker. Called just before a switch, which
// waits for memory anyway, it makes the two waits overlap. The result is kept only so that the read is.
func (s *Scheduler) prefetch(next *strand) {
	if next != nil && next.worker != nil {
		s.prefetched = next.worker.Idle() == (next.ticket == 0)
	}
}
