package co

import (
	"fmt"

	"github.com/coframe/coframe/internal/instr"
)

// This file says what the scheduler must know of a sort of instruction. kinds.go lists them all.

// A beginner is what steps, waits and levels have in common.
type beginner interface {
	// begin is given the running strand, with the instruction in st.wait.
	// A wait parks the strand, unless it is over already. A level calls pushLevel.
	begin(s *Scheduler, st *strand)
}

// A stepKind is over as soon as it has begun. It says so by embedding immediate, so no wait or level can pass for one.
type stepKind interface {
	beginner
	takesNoTime()
}

type immediate struct{}

func (immediate) takesNoTime() {}

// A waitKind takes its strand off the stack until something has happened. If it sets the
// strand's timer, that wakes it. Most get the methods of a waker by embedding one of those in core_wakers.go.
type waitKind interface {
	beginner
	waker
	// onlyParks reports whether begin would do nothing but park st. A paused task may
	// then begin it, since the wait stands still, and so it loses no tick on Resume.
	onlyParks(st *strand) bool
	// leave is called as the wait ends, however it does. It must not run user code.
	leave(st *strand)
}

// A waker is how a tick finds a waiting strand, and learns whether the wait is over.
type waker interface {
	// waitList returns where the strand stands, and goes back to after a pause or a skip. It may return nil.
	waitList(s *Scheduler, st *strand) *waitList
	// check is given the visited strand when a tick comes to it. It calls leaveWait if the wait is over.
	check(s *Scheduler, st *strand)
	// need says what the next tick must do for the strand.
	need(st *strand) tickNeed
}

type tickNeed uint8

const (
	needsNothing  tickNeed = iota // so the host may sleep
	needsItsStage                 // the stage whose wait list it stands in must check it
	needsStageTwo                 // it can end now, though it stands in the wait list of no stage
)

// A levelKind stays on its strand while it gives it further instructions.
type levelKind interface {
	beginner
	// next offers the strand an instruction, or pops the level.
	// It returns false if it must switch to a worker, and may not.
	next(s *Scheduler, st *strand) bool
	// unwind is the same for a strand that is not live. It may run the user's clean-up.
	unwind(s *Scheduler, st *strand) bool
	// exit is called as the level is popped, however it ends. It must not run user code.
	exit(s *Scheduler, st *strand)
}

// onLoad is what a loaded game makes of an instruction that was over, or under way, when the game was saved.
type onLoad uint8

const (
	nothingToLose       onLoad = iota // it keeps its own record, or leaves all to the instructions inside it
	plainWait                         // it is waited for again, so no saved step may follow it
	plainWaitIfPositive               // the same, but with a number of 0 or less it is no wait
	choice                            // a level that can end in several ways, and a load cannot know which it did
)

// inRace is what a level does to a race that a timer inside it wins.
type inRace bool

const (
	opaque     inRace = false // the branch is more than a timer, so losing tweens stay as the last frame left them
	seeThrough inRace = true  // the branch is still a timer, so losing tweens are brought to its deadline
)

// inPause says whether a paused task stops before a level.
type inPause bool

const (
	heldByPause   inPause = false
	entersInPause inPause = true // for a level that changes nothing, so that it holds no task that its step would not
)

// inSkip is what happens to a level that is under way as a skip begins.
type inSkip uint8

const (
	runsInSkip   inSkip = iota
	cutIfSkipped        // its strand unwinds to it, unless the skip is for a Skippable that it is not inside
	cutByAnySkip        // the same, with no exception
)

// onTape is what a tape's fingerprint takes in as a wait begins. Tapes store the result, so a row's must never change.
type onTape struct {
	activity activity
	length   waitLength
}

// leftOut is for a wait that the user cannot see, or whose branches are taken in themselves.
var leftOut = onTape{}

// A waitLength says where to find how long a wait is, so that a replay notices when that has changed.
type waitLength uint8

const (
	noLength  waitLength = iota // it lasts until something happens
	oneFrame                    // it always ends in the next tick
	itsNumber                   // the instruction's count or duration
	itsTimer                    // the time that the strand's timer is set to
)

// A kind is one row of the table. Only aStep, aWait and aLevel make one.
type kind struct {
	beginner
	wait    waitKind
	level   levelKind
	onLoad  onLoad
	inRace  inRace
	inPause inPause
	inSkip  inSkip
	onTape  onTape
	free    bool // beginning it is no step toward MaxSteps
}

func aStep(k stepKind) kind { return kind{beginner: k} }

func aWait(k waitKind, load onLoad, tape onTape) kind {
	return kind{beginner: k, wait: k, onLoad: load, onTape: tape}
}

func aLevel(k levelKind, load onLoad, race inRace, pause inPause, skip inSkip) kind {
	return kind{beginner: k, level: k, onLoad: load, inRace: race, inPause: pause, inSkip: skip}
}

func (k kind) uncounted() kind {
	k.free = true
	return k
}

// A kind embeds begins to be given the operation that its strand is beginning, or waiting on. One whose operation is an
// interface writes op out instead: Go caches that assertion only outside generic code, which is worth a fifth of a Fire.
type begins[O instr.Op] struct{}

func (begins[O]) op(st *strand) O { return st.wait.Op().(O) }

// A kind of level embeds holds to be given the operation of its strand's top level.
type holds[O instr.Op] struct{}

func (holds[O]) top(st *strand) O { return st.top.op.(O) }

// begin starts the instruction that st has been offered.
func (s *Scheduler) begin(st *strand) {
	if st.wait.Op() == nil && !st.saving { // a Frame, for which the table would cost a start 3%
		s.beginFrame(st)
		return
	}
	k := &kinds[st.wait.Kind()]
	if k.beginner == nil {
		panic(fmt.Sprintf("co: no kind is defined for %T: add one to the table in kinds.go", st.wait.Op()))
	}
	if st.task.held() && !k.beginsInPause(st) {
		s.hold(st)
		return
	}
	st.proceed()
	if !k.free && !s.countStep(st.task) {
		s.fail(st, ErrRunaway)
		return
	}
	if st.saving && k.isPlainWait(st.wait) {
		if err := st.bookmark().passWait(st.wait); err != nil {
			s.fail(st, err)
			return
		}
	}
	k.begin(s, st)
}

func (s *Scheduler) beginFrame(st *strand) {
	st.proceed()
	if s.countStep(st.task) {
		s.parkIn(st, instr.KindFrame, &s.agendaOf(st.task).frames)
	} else {
		s.fail(st, ErrRunaway)
	}
}

func (k *kind) beginsInPause(st *strand) bool {
	return k.inPause == entersInPause || k.wait != nil && k.wait.onlyParks(st)
}

func (k *kind) isPlainWait(in instr.Instruction) bool {
	return k.onLoad == plainWait || k.onLoad == plainWaitIfPositive && in.N() > 0
}

// restsIn returns the kind of wait that a strand at rest is in.
func (st *strand) restsIn() waitKind { return kinds[st.waitKind].wait }

func (s *Scheduler) waitListOf(st *strand) *waitList { return st.restsIn().waitList(s, st) }

// ready reports whether a strand at rest could go on now, and no stage's wait list would find it.
func (st *strand) ready() bool { return st.restsIn().need(st) == needsStageTwo }

// tryWake lets a strand at rest see whether it can go on. The stack must be empty.
func (s *Scheduler) tryWake(st *strand) {
	switch {
	case st.task.frozen():
		s.setAside(st)
	case st.waitKind == instr.NoKind:
		s.push(st)
	default:
		s.visit(st)
		st.restsIn().check(s, st)
		if st.atRest() {
			s.endVisit()
		}
	}
}
