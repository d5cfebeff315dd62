package co

import "github.com/coframe/coframe/internal/instr"

// A pause stops a clock and sets a flag. It does not look for the strands that wait:
// each is set aside when its turn comes, and put back by the Resume that frees it.

// Pause holds the task until [Task.Resume]. Its timers and frame counts stand still, it is not polled, and it
// misses signals. It can still be stopped. A task that is running is held at its next yield or step.
func (t *Task) Pause() {
	if !t.Done() && !t.paused {
		t.paused = true
		t.ownClocks().setPaused(true)
	}
}

// Resume undoes [Task.Pause]. The task stays paused while a group above it is.
// If what it waits on has ended meanwhile, it goes on in the next tick.
func (t *Task) Resume() {
	if !t.Done() && t.paused {
		t.paused = false
		t.extra.setPaused(false)
		t.group.scheduler.release(&t.extra.aside)
	}
}

// Paused reports the task's own setting, whatever its groups' are.
func (t *Task) Paused() bool { return !t.Done() && t.paused }

// Pause holds every task of the group and its subgroups, as [Task.Pause] does, and stops their clocks.
// A task that is started meanwhile still runs to its first wait.
func (g *Group) Pause() { g.setOwnPause(true) }

// Resume undoes [Group.Pause]. What has a pause of its own, or another above it, stays paused.
func (g *Group) Resume() { g.setOwnPause(false) }

// Paused reports the group's own setting, whatever its parent's is.
func (g *Group) Paused() bool { return g.paused }

func (g *Group) setOwnPause(paused bool) {
	if g.owner(); g.paused != paused {
		g.paused = paused
		g.setPaused(paused)
		g.spreadPause()
	}
}

func (g *Group) spreadPause() {
	was := g.frozen
	if g.inheritPause(); g.frozen == was {
		return
	}
	if !g.frozen {
		g.scheduler.release(&g.aside)
	}
	for _, sub := range g.subgroups {
		sub.spreadPause()
	}
}

func (g *Group) inheritPause() { g.frozen = g.paused || g.parent != nil && g.parent.frozen }

// frozen reports whether the task is paused, by itself or by a group.
func (t *Task) frozen() bool { return t.paused || t.group.frozen }

// held reports whether the running task must not take another step.
func (t *Task) held() bool { return t.paused || t.group.frozen && !t.startedFrozen }

// A pausable is what a pause acts on: a group, or a task that has been paused.
type pausable struct {
	clock    *clock
	unscaled *clock // a group makes this when it is first needed
	aside    ring
}

func (p *pausable) setPaused(paused bool) {
	p.clock.SetPaused(paused)
	if p.unscaled != nil {
		p.unscaled.SetPaused(paused)
	}
}

func (p *pausable) pick(unscaled bool) *clock {
	if unscaled {
		return p.unscaled
	}
	return p.clock
}

// ownClocks moves the task off its group's clocks, which it shares until it is first paused.
func (t *Task) ownClocks() *pausable {
	p := &t.extras().pausable
	if !t.everPaused {
		t.everPaused = true
		p.clock, p.unscaled = t.group.clock.NewTwin(), t.group.unscaledClock().NewTwin()
		t.strand.walk(func(st *strand) {
			if st.timer.Clock() != nil {
				st.timer.MoveTo(p.pick(st.unscaled))
			}
		})
	}
	return p
}

func (t *Task) asideRing() *ring {
	if t.paused {
		return &t.extra.aside
	}
	return &t.group.aside
}

// hold takes the running strand of a paused task off the stack.
func (s *Scheduler) hold(st *strand) { s.rest(st, st.task.asideRing()) }

// setAside takes a waiting strand of a paused task out of its line.
func (s *Scheduler) setAside(st *strand) {
	s.unlink(st)
	st.task.asideRing().pushBack(st)
}

func (s *Scheduler) wakeUnlessPaused(st *strand) {
	if st.task.frozen() {
		s.setAside(st)
	} else {
		s.push(st)
	}
}

// release puts back the strands that a pause, which is now over, has set aside.
func (s *Scheduler) release(aside *ring) {
	for st := aside.head; st != nil; st = aside.head {
		if st.task.frozen() { // by another pause
			s.setAside(st)
			continue
		}
		aside.remove(st)
		if st.phase != waiting {
			s.arrivals = append(s.arrivals, claimOn(st))
			continue
		}
		switch op := st.wait.Op().(type) {
		case *instr.Job:
			s.arrivals = append(s.arrivals, claimOn(st))
		case instr.Inlet:
			s.inlets.returned.pushBack(st)
		case instr.EndOfTick:
			s.endOfTick.returned.pushBack(st)
		case firedWait:
			if op.line().returned.pushBack(st); op.ready() {
				s.arrivals = append(s.arrivals, claimOn(st))
			}
		default:
			s.frames.returned.pushBack(st)
		}
	}
}
