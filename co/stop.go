package co

import (
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// Stopping has two steps. Marking runs no user code, and leaves nothing that could wake the strands.
// Unwinding runs their clean-up, and waits while any of them is running: that one takes it up at its next yield.

// Stop ends the task with [ErrStopped]. Its yield returns false at every level, innermost first and last branch
// first, and all its defers have run when Stop returns. No condition or callback of the task is called again.
//
// If the task is running, because it stops itself or has started or woken the caller, all that
// happens at its next yield. Stopping a task that is done, or is already ending, changes nothing.
func (t *Task) Stop() {
	if t.Done() {
		return
	}
	s := t.group.scheduler
	s.markTask(t)
	s.drive(s.batchOf(&t.strand), (*Scheduler).unwind, plain)
}

// StopAll stops every task of the group and its subgroups. It marks them all first, so that none runs again, and
// then unwinds them as [Task.Stop] does, newest first. A task that their clean-up starts is left running.
// Called again by that clean-up, it leaves the tasks that are marked already to the first call.
func (g *Group) StopAll() {
	s := g.owner()
	earlier := g.stoppingUpTo
	if g.count == 0 || earlier == s.started {
		return
	}
	g.stoppingUpTo = s.started
	defer func() { g.stoppingUpTo = earlier }()

	from := len(s.batch)
	for _, t := range g.tasksAfter(earlier) {
		s.markTask(t)
		s.batch = append(s.batch, claimOn(&t.strand))
	}
	s.drive(from, (*Scheduler).unwind, stopping)
}

func (s *Scheduler) markTask(t *Task) {
	t.stopped = true
	s.mark(&t.strand)
}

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

// unwind is kick, put off until the stack is empty if there is no room on it.
func (s *Scheduler) unwind(st *strand) {
	if s.tooDeep() && !s.onStack(st) {
		s.unwindLater(st)
	} else {
		s.kick(st)
	}
}

func (s *Scheduler) unwindLater(st *strand) {
	if st.ring == nil && st.fate != ended {
		s.toUnwind.pushBack(st)
	}
}

// kick runs a strand that has something to unwind, unless it or a branch below it is running already.
func (s *Scheduler) kick(st *strand) {
	if st.fate == ended || s.busy(st) {
		return
	}
	if st.fate == marked {
		st.fate = unwinding
	}
	s.push(st)
}

func (s *Scheduler) busy(st *strand) bool {
	return s.onStack(st) || slices.ContainsFunc(st.branches(), s.busy)
}

// unwinder returns the strand whose job it is to unwind st: the nearest that is not marked, or else the task's own.
func (st *strand) unwinder() *strand {
	for st.fate == marked && st.parent != nil {
		st = st.parent
	}
	return st
}

// unwindLevel cleans up the top level, or a part of it. It returns false if it must switch to a worker, and may not.
func (s *Scheduler) unwindLevel(st *strand) bool {
	switch op := st.top.op.(type) {
	case nil:
		s.end(st)
	case forOp:
		if st.top.n == 0 || st.worker == nil { // it never began, or runtime.Goexit has unwound it
			st.popLevel()
			break
		}
		if !s.pool.MaySwitch() {
			return false
		}
		in, alive := st.worker.Refuse()
		s.takeYield(st, in, alive)
	case machineOp:
		st.popLevel()
		stopIfStopper(op.Stepper)
	case instr.Custom:
		st.popLevel()
		stopIfStopper(op.Waiter)
	case *caught:
		if st.popLevel(); st.fate == catching {
			instr.Store(op.Err, op.raised)
			st.fate, st.phase = live, onward
		}
	default:
		st.popLevel()
	}
	return true
}

func stopIfStopper[T any](user T) {
	if stopper, ok := any(user).(instr.Stopper); ok {
		stopper.Stop()
	}
}

// end takes a strand with no levels left off the stack.
func (s *Scheduler) end(st *strand) {
	finished := st.fate == live
	st.fate = ended
	s.pop()
	if st.parent != nil {
		s.endBranch(st, finished)
	} else {
		s.endTask(st.task)
	}
}

// abandon stops the task of the running strand, whose call runtime.Goexit is ending. A later call unwinds it.
func (s *Scheduler) abandon(st *strand) {
	s.pop()
	s.markTask(st.task)
	s.unwindLater(&st.task.strand)
}
