package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/waitlist"
)

// This file is the only one that writes a strand's state, or the scheduler's stack of running strands.
// A state has three parts, which change independently.
//
// Its fate says whether it goes on:
//
//	live       it takes steps                                 catchAt → catching, mark → marked, end → ended
//	catching   it unwinds to a level that will catch it       revive → live, mark → marked
//	marked     whatever encloses it will have it unwound      doom → unwinding
//	unwinding  it unwinds to its end                          end → ended
//	ended      nothing is left of it
//
// Its phase says what it does when it next runs:
//
//	onward     asks its top level for an instruction          offer → pending
//	pending    begins that instruction                        proceed → onward, split → forked
//	waiting    nothing, until the wait is over                leaveWait or awaken → onward
//	forked     begins, awaits or unwinds its branches         proceed → onward
//
// Its place says where it is:
//
//	running    on top of the stack                            push, pop
//	buried     on the stack, below another strand             push, pop
//	at rest    off the stack, with a ticket                   park or hold, and then leaveWait
//	visited    running for one callback, but still at rest    visit, endVisit
//
// A strand that is none of these is not live, and whoever marked it will push it.
type state struct {
	waitKind instr.Kind // of the wait that it rests in; NoKind if it could go on at once
	fate     fate
	phase    phase
	buried   bool
}

type fate uint8

const (
	live fate = iota
	catching
	marked
	unwinding
	ended
)

type phase uint8

const (
	onward phase = iota
	pending
	waiting
	forked
)

// A stack holds the strands that are running. One buries another by starting, stopping or waking it.
type stack struct {
	running *strand
	buried  []*strand
	tickets uint64 // the last that was given
}

func (st *strand) offer(in instr.Instruction) { st.wait, st.phase = in, pending }
func (st *strand) proceed()                   { st.phase = onward }
func (st *strand) split()                     { st.phase = forked }
func (st *strand) doom()                      { st.fate = unwinding }
func (st *strand) revive()                    { st.fate, st.phase = live, onward }

func (st *strand) atRest() bool { return st.link.Ticket != 0 }

// catchesAtTop reports whether st has unwound to the level that catchAt was given.
func (st *strand) catchesAtTop() bool {
	return st.fate == catching && st.extra.catchLevel == st.levelCount()-1
}

// catchAt has a live strand unwind to one of its levels, which revives it.
func (s *Scheduler) catchAt(st *strand, level int) {
	st.fate, st.extras().catchLevel = catching, level
	s.leaveWait(st)
	s.markBranches(st)
}

// mark leaves nothing that could wake st or its branches. It runs no user code.
func (s *Scheduler) mark(st *strand) {
	if st.fate >= marked {
		return
	}
	st.fate = marked
	s.leaveWait(st)
	s.markBranches(st)
}

func (s *Scheduler) markBranches(st *strand) {
	for _, b := range st.branches() {
		s.mark(b)
	}
}

// end takes the running strand, which has no levels left, off the stack for good.
func (s *Scheduler) end(st *strand) {
	finished := st.fate == live
	s.emit(hook.Ended, st)
	st.fate = ended
	s.pop()
	if st.parent != nil {
		s.endBranch(st, finished)
		return
	}
	if s.tapePort != nil {
		s.tapePort.fingerprint.addEnd(st.task)
	}
	s.endTask(st.task)
}

// park takes the running strand off the stack, to wait for the instruction that it has begun.
func (s *Scheduler) park(st *strand) { s.parkAs(st, st.wait.Kind()) }

// parkAs is park, to wait as the given kind does.
func (s *Scheduler) parkAs(st *strand, as instr.Kind) {
	s.parkIn(st, as, kinds[as].wait.waitList(s, st))
}

// parkIn is parkAs, for a caller that knows the wait list, which may be nil.
func (s *Scheduler) parkIn(st *strand, as instr.Kind, l *waitList) {
	if st.phase != forked {
		st.phase = waiting
	}
	st.waitKind, st.lastWait, st.since, st.counted = as, endedNormally, st.clock().Now(), 0
	s.takeTicket(st)
	if l != nil {
		l.Join(&st.link)
	}
	if s.tapePort != nil {
		s.tapePort.fingerprint.addWait(st)
	}
	s.emit(hook.Waiting, st)
	s.pop()
}

// hold takes the running strand of a paused task off the stack. It keeps its phase.
func (s *Scheduler) hold(st *strand) {
	s.takeTicket(st)
	st.task.asideRing().PushBack(&st.link)
	s.emit(hook.Held, st)
	s.pop()
}

// takeTicket puts st last in the order of waiting. On its own, it turns one wait for a frame into the next.
func (s *Scheduler) takeTicket(st *strand) { st.link.Ticket = s.newTicket() }

func (s *Scheduler) newTicket() uint64 {
	s.tickets++
	return s.tickets
}

// awaken ends waits that have nothing to undo. Their strands stay at rest until the stack is next empty.
func (s *Scheduler) awaken(over []handle) {
	waitlist.SortByTicket(over)
	for _, c := range over {
		st := c.Waiter()
		st.waitKind, st.phase = instr.NoKind, onward
		s.awakened.PushBack(&st.link)
	}
}

// interrupt ends waits from outside. Their strands stay at rest until the stack is next empty.
func (s *Scheduler) interrupt(over []handle) {
	for _, h := range over {
		st := h.Waiter()
		st.link.Unlink()
		st.restsIn().leave(st)
	}
	s.awaken(over)
}

// restOnTimerAlone is for a strand whose motion has been taken from it.
func (st *strand) restOnTimerAlone() { st.waitKind = instr.KindTimer }

// leaveWait ends the rest of st, if it is at rest, and undoes whatever could wake it.
func (s *Scheduler) leaveWait(st *strand) {
	st.link.Unlink()
	if !st.atRest() {
		return
	}
	st.restsIn().leave(st)
	if st.saving {
		st.bookmark().letTimerGo(&st.timer)
	}
	st.timer.Cancel()
	st.link.Ticket, st.waitKind = 0, instr.NoKind
	if st.phase == waiting {
		st.phase = onward
	}
	if st.fate == live {
		s.emit(hook.Woken, st)
	} else {
		s.emit(hook.Cut, st)
	}
}

// push makes st the running strand.
func (s *Scheduler) push(st *strand) {
	s.leaveWait(st)
	if below := s.running; below != nil {
		below.buried = true
		s.buried = append(s.buried, below)
	}
	s.running = st
	s.emit(hook.Switched, st)
}

// pop undoes push.
func (s *Scheduler) pop() {
	s.running = nil
	if last := len(s.buried) - 1; last >= 0 {
		s.running = s.buried[last]
		s.running.buried = false
		s.buried[last] = nil
		s.buried = s.buried[:last]
	}
	s.emit(hook.Switched, s.running)
}

// visit runs st on an empty stack, and leaves it in its wait. If the wait then ends, st simply goes on running.
func (s *Scheduler) visit(st *strand) {
	s.running = st
	if s.hub.Wants(hook.Switched) { // emit, written out so that this is inlined
		s.emitSwitch()
	}
}

// visitUnwatched is visit for a caller that knows that nothing watches switches.
func (s *Scheduler) visitUnwatched(st *strand) { s.running = st }

// endVisit is for a strand whose wait goes on.
func (s *Scheduler) endVisit() {
	s.running = nil
	if s.hub.Wants(hook.Switched) {
		s.emitSwitch()
	}
}

func (s *Scheduler) onStack(st *strand) bool { return st == s.running || st.buried }
