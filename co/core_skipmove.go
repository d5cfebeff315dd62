package co

import (
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// Skips nest as their groups do. A task's waits are in the agenda of the innermost entered skip that covers it.
// So a skip stays entered while one inside it, or beside it, runs: it is left only for one around it.

// agendaOf returns the agenda that a task's waits belong to.
func (s *Scheduler) agendaOf(t *Task) *agenda {
	if s.skips.entered == 0 {
		return &s.ordinary
	}
	if t.extra != nil && t.extra.carried {
		return &s.skips.carrier.skip.agenda
	}
	return s.agendaIn(t.enteredSkip())
}

func (s *Scheduler) agendaIn(k *skip) *agenda {
	if k == nil {
		return &s.ordinary
	}
	return &k.agenda
}

// enteredSkip returns the innermost one that covers the task, or nil.
func (t *Task) enteredSkip() *skip {
	if x := t.extra; x != nil && x.skip != nil && x.skip.entered {
		return x.skip
	}
	return t.group.enteredSkip()
}

// enteredSkip returns the innermost one of g, which may be nil, or of a group above it.
func (g *Group) enteredSkip() *skip {
	for ; g != nil; g = g.parent {
		if g.skip != nil && g.skip.entered {
			return g.skip
		}
	}
	return nil
}

func (s *Scheduler) enterSkip(k *skip) {
	if k.group != nil {
		k.group.unscaledClock()
	}
	s.moveWaits(s.waitsToEnter(k), func() {
		k.entered = true
		s.skips.entered++
	})
	p, root := k.target(), k.agenda.timeline.Root()
	k.homes = [2]*clock{p.clock.HangUnder(root), p.unscaled.HangUnder(root)}
	if k.group != nil {
		k.group.recountFactors()
	}
	s.override(k, true)
	k.mustWake = true
}

func (s *Scheduler) leaveSkip(k *skip) {
	if c := s.skips.carrier; c != nil && c.skip == k {
		s.endCarrying()
	}
	s.moveWaits(k.agenda.waiters(), func() {
		k.entered = false
		s.skips.entered--
	})
	p := k.target()
	p.clock.HangUnder(k.homes[0])
	p.unscaled.HangUnder(k.homes[1])
	if k.group != nil {
		k.group.recountFactors()
	}
	k.agenda.stage = finished // if it has ended in the middle of a tick
}

// waitsToEnter returns the members' strands that an agenda knows of, after leaving the skips inside k.
func (s *Scheduler) waitsToEnter(k *skip) (found []*strand) {
	// A skip is entered again after each goroutine. To look at all of its sleepers each time would be quadratic.
	if s.skips.entered == 0 && s.ordinary.size() < k.strands {
		return slices.DeleteFunc(s.ordinary.waiters(), func(st *strand) bool { return !k.holds(st.task) })
	}
	k.strands = 0
	around := k.group.enteredSkip()
	for _, t := range k.members() {
		for k.group != nil && t.enteredSkip() != around {
			s.leaveSkip(t.enteredSkip())
		}
		t.strand.walk(func(*strand) { k.strands++ })
		found = s.appendMovable(found, t)
	}
	return found
}

// appendMovable appends the strands of t that an agenda knows of.
func (s *Scheduler) appendMovable(found []*strand, t *Task) []*strand {
	t.strand.walk(func(st *strand) {
		if st.atRest() && !st.isAside() && (st.waitKind == instr.KindMotion || s.waitListOf(st) != nil || st.ready()) {
			found = append(found, st)
		}
	})
	return found
}

// moveWaits takes the strands out of their agendas, makes a change, and puts them in the agendas that they then belong to.
func (s *Scheduler) moveWaits(strands []*strand, change func()) {
	for _, st := range strands {
		s.stepOut(st)
	}
	change()
	for _, st := range strands {
		s.putBack(st)
	}
}

// override lifts the pause of what is skipped and of the groups above it, or lets it act again.
func (s *Scheduler) override(k *skip, on bool) {
	if k.group != nil {
		k.group.overridden = on
		k.group.applyPause()
		return
	}
	t := k.task
	t.overridden = on
	t.applyPause()
	if on && t.group.frozen {
		t.strand.walk(func(st *strand) {
			if st.isAside() {
				s.putBack(st)
			}
		})
	}
}
