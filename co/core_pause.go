package co

// A pause stops a clock and sets a flag. It does not look for the strands that wait:
// each is set aside when a tick or a signal comes to it, and put back by the Resume that frees it.

// A pausable is what a pause or a skip acts on: a group, or a task that has had one.
type pausable struct {
	clock    *clock
	unscaled *clock // the clock that ignores scale; a group makes it when it is first needed
	aside    ring   // the strands that the pause has taken out of their wait lists
	skip     *skip  // its skip, from the call of Skip until the skip is over
}

func (s *Scheduler) stopClocks(p *pausable, stopped bool) {
	s.disturbed = true
	p.clock.SetPaused(stopped)
	p.unscaled.SetPaused(stopped)
}

func (p *pausable) pick(unscaled bool) *clock {
	if unscaled {
		return p.unscaled
	}
	return p.clock
}

// frozen reports whether a pause, its own or a group's, acts on the task.
func (t *Task) frozen() bool { return (t.paused || t.group.frozen) && !t.overridden }

// held reports whether the running task must not take another step.
func (t *Task) held() bool { return t.frozen() && (t.paused || !t.startedFrozen) }

// applyPause acts on a change to the task's pause, or to the skip that overrides it.
func (t *Task) applyPause() {
	s := t.group.scheduler
	s.stopClocks(t.ownClocks(), t.paused && !t.overridden)
	if !t.paused || t.overridden {
		s.release(&t.extra.aside)
	}
}

// ownClocks moves the task off its group's clocks, which it shares until it is first paused or skipped.
func (t *Task) ownClocks() *pausable {
	p := &t.extras().pausable
	if t.hasClocks {
		return p
	}
	s := t.group.scheduler
	t.hasClocks = true
	p.clock, p.unscaled = t.group.clock.NewTwin(), t.group.unscaledClock().NewTwin()
	t.strand.walk(func(st *strand) {
		if st.timer.Clock() != nil {
			st.timer.MoveTo(st.clock())
			s.followClock(st)
		}
	})
	return p
}

// pausedItself reports whether a pause of the group's own acts on it.
func (g *Group) pausedItself() bool { return (g.paused || g.pausesHeld > 0) && !g.overridden }

// applyPause acts on a change to the group's pauses, or to the skip that overrides them.
func (g *Group) applyPause() {
	g.unscaledClock()
	g.scheduler.stopClocks(&g.pausable, g.pausedItself())
	g.scheduler.skips.carrier.follow(g)
	g.spreadPause()
}

func (g *Group) spreadPause() {
	was := g.frozen
	g.inheritPause()
	if g.frozen == was {
		return
	}
	if !g.frozen {
		g.scheduler.release(&g.aside)
	}
	for _, sub := range g.subgroups {
		sub.spreadPause()
	}
}

func (g *Group) inheritPause() {
	g.frozen = g.pausedItself() || g.parent != nil && g.parent.frozen && !g.overridden
}

func (t *Task) asideRing() *ring {
	if t.paused {
		return &t.extra.aside
	}
	return &t.group.aside
}

func (st *strand) isAside() bool {
	t := st.task
	return st.link.Ring() == &t.group.aside || t.extra != nil && st.link.Ring() == &t.extra.aside
}

// setAside takes a strand of a paused task out of its wait list, and keeps it for the Resume.
func (s *Scheduler) setAside(st *strand) {
	s.stepOut(st)
	st.task.asideRing().PushBack(&st.link)
}

// release puts back the strands that a pause, which is now over, has set aside.
func (s *Scheduler) release(aside *ring) {
	for st := aside.First(); st != nil; st = aside.First() {
		if st.task.frozen() { // another pause still holds it
			s.setAside(st)
		} else {
			s.putBack(st)
		}
	}
}

// putBack returns a strand to its wait list. If its wait has ended meanwhile, the next tick wakes it.
func (s *Scheduler) putBack(st *strand) {
	st.link.Unlink()
	if l := s.waitListOf(st); l != nil {
		l.PutBack(&st.link)
	}
	if st.ready() {
		s.agendaOf(st.task).arrivals.Add(st.link.Handle())
	}
}
