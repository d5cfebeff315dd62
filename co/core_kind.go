package co

import (
	"fmt"
	"math"

	"github.com/coframe/coframe/internal/instr"
)

// A kind is all that the scheduler knows of one sort of instruction. Only begin is required.
type kind struct {
	// begin is given the running strand, with the instruction in st.wait. It parks the
	// strand, gives it a level, or leaves it to go on.
	begin func(*Scheduler, *strand)
	// free is set if beginning it is no step toward MaxSteps.
	free bool

	// onlyWaits reports whether begin would do nothing but park. A paused task may
	// then begin it, since the wait stands still, and so it loses no tick on Resume.
	onlyWaits func(instr.Instruction) bool
	// plain reports whether it is a wait that a loaded game would begin again. Every kind of wait has this.
	plain func(instr.Instruction) bool
	// line returns where the strand stands while it waits, and goes back to after a pause. It may return nil.
	line func(*Scheduler, *strand) *line
	// stepOut is called as a pause or a skip takes the strand from its place.
	stepOut func(*Scheduler, *strand)
	// ready reports whether the wait can end now, so that stage 2 must give it a turn after a pause.
	ready func(*strand) bool
	// turn is given the visited strand when a tick comes to it. It calls leaveWait if the wait is over.
	turn func(*Scheduler, *strand)
	// sleeps reports whether a strand in one of a tick's lines can do without the next tick.
	sleeps func(*strand) bool
	// due is called on an empty stack when the strand's timer is due. It pushes a strand.
	due func(*Scheduler, *strand)
	// leave is called as the wait ends, however it does. It must not run user code.
	leave func(*Scheduler, *strand)

	// next asks the top level for an instruction, or pops it. Without it the level is popped.
	// It returns false if it must switch to a worker, and may not.
	next func(*Scheduler, *strand) bool
	// unwind is the same for a strand that is not live.
	unwind func(*Scheduler, *strand) bool
	// exit is called as the level is popped, however it ends. It must not run user code.
	exit func(*Scheduler, *strand)
	// seeThrough is set for a level that does not keep a timer inside it from being "a branch that is a timer".
	seeThrough bool
}

// kinds is filled before main begins, by the init function of each kind's file, and never changes.
var kinds [math.MaxUint8 + 1]kind

func always(instr.Instruction) bool        { return true }
func ifPositive(in instr.Instruction) bool { return in.N() > 0 }

// begin starts the instruction that st has been offered.
func (s *Scheduler) begin(st *strand) {
	k := &kinds[st.wait.Kind()]
	if k.begin == nil {
		panic(fmt.Sprintf("co: no kind is defined for %T: add one to the table of kinds", st.wait.Op()))
	}
	if st.task.held() && (k.onlyWaits == nil || !k.onlyWaits(st.wait)) {
		s.hold(st)
		return
	}
	st.proceed()
	if !k.free && !s.countStep(st.task) {
		s.fail(st, ErrRunaway)
		return
	}
	if st.saving && k.plain != nil && k.plain(st.wait) && !s.passPlainWait(st) {
		return
	}
	k.begin(s, st)
}

func (s *Scheduler) lineOf(st *strand) *line {
	if line := kinds[st.waitKind].line; line != nil {
		return line(s, st)
	}
	return nil
}

// giveTurn lets a strand at rest see whether it can go on. The stack must be empty.
func (s *Scheduler) giveTurn(st *strand) {
	switch {
	case st.task.frozen():
		s.setAside(st)
	case st.waitKind == instr.NoKind:
		s.push(st)
	default:
		s.visit(st)
		kinds[st.waitKind].turn(s, st)
		if st.ticket != 0 {
			s.endVisit()
		}
	}
}
