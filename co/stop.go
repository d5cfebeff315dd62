package co

import "github.com/coframe/coframe/internal/hook"

// Stop ends the task with [ErrStopped]. Its yield returns false in every nested coroutine, innermost first and last branch
// first, and all its defers have run when Stop returns. No condition or callback of the task is called again.
//
// If the task is running, because it stops itself or has started or woken the caller, all that
// happens at its next yield. Stopping a task that is done, or is already ending, changes nothing.
func (t *Task) Stop() {
	if t.Done() {
		return
	}
	s := t.group.scheduler
	s.mustBeRepeatable("co.Task.Stop")
	s.markTask(t)
	s.drive(s.batchOf(&t.strand), (*Scheduler).unwindSoon, serving)
	s.afterCall()
}

// StopAll stops every task of the group and its subgroups. It marks them all first, so that none runs again, and
// then unwinds them as [Task.Stop] does, newest first. A task that their clean-up starts is left running.
// If that clean-up calls StopAll again, the tasks that the first call has marked are still unwound by the first call.
func (g *Group) StopAll() {
	s := g.owner()
	s.mustBeRepeatable("co.StopAll")
	if g.tasks > 0 && g.stoppingUpTo != s.started {
		s.stopAll(g)
		s.afterCall()
	}
}

func (s *Scheduler) stopAll(g *Group) {
	earlier := g.stoppingUpTo
	g.stoppingUpTo = s.started
	defer func() { g.stoppingUpTo = earlier }()

	from := len(s.batch.Items)
	for _, t := range g.tasksAfter(earlier) {
		s.markTask(t)
		s.batch.Add(t.strand.link.Handle())
	}
	s.drive(from, (*Scheduler).unwindSoon, stopping)
}

func (s *Scheduler) markTask(t *Task) {
	if t.strand.fate < marked {
		s.emit(hook.Stopped, &t.strand)
	}
	t.stopped = true
	s.mark(&t.strand)
}
