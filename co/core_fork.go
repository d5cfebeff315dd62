package co

import (
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// An All, a Race, a Select, a Timeout or a Skippable is a fork: its strand waits on branches, each of which is a strand.
type forkWait struct{ inNoList }

func (forkWait) op(st *strand) instr.Fork { return st.wait.Op().(instr.Fork) }

func (k *forkWait) begin(s *Scheduler, st *strand) { s.beginFork(st, k.op(st)) }
func (*forkWait) onlyParks(*strand) bool           { return false }
func (*forkWait) leave(*strand)                    {}

// A timeoutWait is a fork with a countdown.
type timeoutWait struct{ forkWait }

func (k *timeoutWait) begin(s *Scheduler, st *strand) {
	if s.beginFork(st, k.op(st)) {
		st.fork.limit = st.beginCountdown()
	}
}

// A fork is the state of one fork. Its strand keeps it for the next fork, so that a loop of races allocates nothing.
type fork struct {
	kind     instr.Kind
	decided  bool
	outcome  lastWait // how the winner's last wait ended, or the last waits of an All's branches
	running  int32    // the branches that have begun and not ended
	winner   int
	limit    int64 // the length of a Timeout
	steps    []instr.Instruction
	branches []*strand // the branches that have begun
	behind   []motion  // the losers' motions that have yet to be brought to the instant of the decision, in reverse order

	// Most forks have one or two branches, which lie here so that all of it is one allocation.
	firstBranches [2]*strand
	firstStrands  [2]strand
}

// keptBranches is how many branches a strand keeps for use again.
const keptBranches = 32

// beginFork fails st, and returns false, if there is no room for branches.
func (s *Scheduler) beginFork(st *strand, op instr.Fork) bool {
	if !s.roomBelow(st) {
		s.fail(st, ErrTooDeep)
		return false
	}
	if st.fork == nil {
		st.fork = new(fork)
		st.fork.keepOnlyFirst()
	}
	f := st.fork
	f.kind, f.steps, f.decided, f.outcome = op.Kind(), op.Branches(), false, hasNotWaited
	st.split()
	return true
}

func (f *fork) keepOnlyFirst() {
	f.firstBranches = [2]*strand{&f.firstStrands[0], &f.firstStrands[1]}
	f.branches, f.behind = f.firstBranches[:0], nil
}

// tendBranches takes the next step of a forked strand: it begins a branch, unwinds one, waits, or goes on.
func (s *Scheduler) tendBranches(st *strand) {
	f := st.fork
	allBegun := len(f.branches) == len(f.steps)
	switch {
	case st.fate == live && len(f.behind) > 0:
		f.catchUp()
	case st.fate != live || f.decided:
		s.closeFork(st)
	case allBegun && f.running == 0:
		f.decided = true
	case allBegun && f.kind != instr.KindTimeout:
		s.parkIn(st, f.kind, nil)
	case allBegun && (f.limit > 0 || st.countdownIsDue()):
		st.setTimer(f.limit, true)
		s.parkIn(st, f.kind, nil)
	case st.task.held():
		s.hold(st)
	case !allBegun:
		s.beginBranch(st)
	default:
		s.decide(st, instr.TimedOut, false)
	}
}

func (s *Scheduler) beginBranch(st *strand) {
	f := st.fork
	i := len(f.branches)
	f.branches = slices.Grow(f.branches, 1)[:i+1]
	if f.branches[i] == nil {
		f.branches[i] = new(strand)
	}
	b := f.branches[i]
	*b = strand{task: st.task, parent: st, depth: st.depth + 1, inUnscaled: st.inUnscaled, inIdleLoop: st.inIdleLoop, extra: b.extra, fork: b.fork}
	b.link.Waiter = b
	if st.saving {
		b.setBookmark(st.bookmark().nest(st.wait, i))
	}
	b.offer(f.steps[i])
	f.running++
	s.emit(hook.Started, b)
	s.push(b)
}

// catchUp brings the next of the losers' motions to the instant of the decision.
func (f *fork) catchUp() {
	last := len(f.behind) - 1
	m := &f.behind[last]
	f.behind = f.behind[:last]
	m.MoveToStop()
}

// closeFork unwinds the last branch that has not ended, or leaves the fork if there is none.
func (s *Scheduler) closeFork(st *strand) {
	f := st.fork
	for last := len(f.branches) - 1; last >= 0; last-- {
		b := f.branches[last]
		if b.fate != ended {
			b.doom()
			s.push(b)
			return
		}
		if b.saving {
			b.bookmark().join(st.wait)
			b.setBookmark(nil)
		}
		f.branches = f.branches[:last]
	}
	clear(f.behind[:cap(f.behind)])
	f.steps, f.behind = nil, f.behind[:0]
	if cap(f.branches) > keptBranches {
		f.keepOnlyFirst()
	}
	st.proceed()
	if st.fate != live {
		return
	}
	forkWait{}.op(st).Report(f.winner)
	if st.saving {
		st.bookmark().endCountdown()
	}
	if f.outcome != hasNotWaited { // st need not have parked, since one branch can wake another
		st.lastWait = endedNormally
	}
	if f.outcome == wasOvertaken {
		s.endOvertaken(st)
	}
}

// decide ends the fork of st. The branches that are left have lost.
// If that has happened at a deadline, their motions are brought to it before they unwind.
func (s *Scheduler) decide(st *strand, winner int, atDeadline bool) {
	f := st.fork
	f.decided, f.winner = true, winner
	if f.running > 0 && s.preloader != nil {
		s.preloader.preloadLosers(f)
	}
	if atDeadline {
		f.behind = s.behind(st, f.behind)
		slices.Reverse(f.behind)
	}
	s.leaveWait(st)
	s.markBranches(st)
}

// endBranch tells the parent of b, which has just ended, and lets the parent go on if it can.
func (s *Scheduler) endBranch(b *strand, finished bool) {
	st, f := b.parent, b.parent.fork
	b.wait = instr.Instruction{}
	f.running--
	if finished {
		f.outcome = max(f.outcome, b.lastWait)
	}
	if f.kind == instr.KindSkippable && b == f.branches[0] {
		s.closeOffspring(st)
	}
	switch {
	case !finished:
	case f.kind == instr.KindSkippable: // only its step can end, and a race around it sees that step
		s.decide(st, 0, false)
		if b.timed {
			st.noteDeadline()
		}
	case f.kind != instr.KindAll:
		s.decide(st, slices.Index(f.branches, b), b.timed && f.running > 0)
	case f.running == 0 && len(f.branches) == len(f.steps):
		s.decide(st, 0, false)
	}
	if !s.onStack(st) && (st.fate != live || f.decided) {
		s.unwindNow(st.unwinder())
	}
}

func (s *Scheduler) timeOut(st *strand) {
	st = st.innermostTimeout()
	s.decide(st, instr.TimedOut, true)
	s.push(st)
}

// innermostTimeout returns the Timeout that goes first of those that are due at or below st, or nil.
func (st *strand) innermostTimeout() *strand {
	for _, b := range st.branches() {
		if inner := b.innermostTimeout(); inner != nil {
			return inner
		}
	}
	if st.phase == forked && st.timer.Due() {
		return st
	}
	return nil
}
