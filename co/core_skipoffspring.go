package co

import (
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// The offspring of a Skippable are the tasks that its step has started, and theirs. While it skips its task, the skip
// carries them: their waits are in its agenda, and their clocks hang under its timeline. Nothing else of a skip applies to them.

// An offspring lists those tasks for one run of a Skippable.
type offspring struct {
	tasks []*Task    // some may be done
	outer *offspring // of the Skippable around this one, or of the one that this one's task is the offspring of
	open  bool       // the step has not ended
	skip  *skip      // the last skip that the Skippable asked for, or nil
}

// A carrier is the state of the skip that is carrying offspring. That is only ever the skip that is running.
type carrier struct {
	skip    *skip
	tasks   []*Task
	standIn map[*Group]*[2]*clock // for each group of those tasks, a clock and an unscaled one under the skip's timeline
}

// needed reports whether a skip is carrying these tasks, or may yet.
func (o *offspring) needed() bool { return o.open || o.skip != nil && !o.skip.over }

// firstNeeded returns o, which may be nil, or else the nearest list around it that is still needed.
func (o *offspring) firstNeeded() *offspring {
	for o != nil && !o.needed() {
		o = o.outer
	}
	return o
}

// offspringAround returns the list that a task joins if st starts it, or nil.
func (s *Scheduler) offspringAround(st *strand) *offspring {
	for ; st.parent != nil; st = st.parent {
		if f := st.parent.fork; f.kind == instr.KindSkippable && f.branches[0] == st {
			return s.offspringOf(st.parent)
		}
	}
	if x := st.task.extra; x != nil {
		return x.startedIn.firstNeeded()
	}
	return nil
}

// offspringOf returns the list of a strand that is forked for a Skippable, and makes it if need be.
func (s *Scheduler) offspringOf(forked *strand) *offspring {
	o := s.skips.offspring[forked]
	if o == nil {
		o = &offspring{outer: s.offspringAround(forked), open: true}
		if s.skips.offspring == nil {
			s.skips.offspring = map[*strand]*offspring{}
		}
		s.skips.offspring[forked] = o
	}
	return o
}

// closeOffspring is called when the step of the Skippable of a forked strand has ended.
func (s *Scheduler) closeOffspring(forked *strand) {
	if o := s.skips.offspring[forked]; o != nil {
		o.open = false
		delete(s.skips.offspring, forked)
	}
}

// adopt notes a task that the running strand is starting as the offspring of each Skippable around that strand.
func (s *Scheduler) adopt(t *Task) {
	innermost := s.offspringAround(s.running)
	if innermost == nil {
		return
	}
	t.extras().startedIn = innermost
	for o := innermost; o != nil; o = o.outer {
		o.tasks, o.outer = appendLive(o.tasks, t), o.outer.firstNeeded()
		if c := s.skips.carrier; c != nil && c.skip == o.skip {
			s.carry(t)
		}
	}
}

// appendLive appends t. It drops the tasks that are done before it grows the slice.
func appendLive(tasks []*Task, t *Task) []*Task {
	if len(tasks) == cap(tasks) {
		tasks = slices.DeleteFunc(tasks, (*Task).Done)
		tasks = slices.Grow(tasks, len(tasks))
	}
	return append(tasks, t)
}

// beginCarrying is called between private ticks, for the running skip.
func (s *Scheduler) beginCarrying(k *skip) {
	s.skips.carrier = &carrier{skip: k, standIn: map[*Group]*[2]*clock{}}
	k.mustWake = true
	for _, o := range k.offspring {
		for _, t := range o.tasks {
			s.carry(t)
		}
	}
}

// carry leaves alone a task that has a skip of its own, which moves that task's clocks itself.
func (s *Scheduler) carry(t *Task) {
	if t.Done() || t.extra.carried || t.extra.skip != nil {
		return
	}
	c := s.skips.carrier
	c.tasks = appendLive(c.tasks, t)
	s.setCarried(t, true, *c.clocksFor(t.group))
}

// endCarrying puts the offspring back under their groups' clocks, if a skip is carrying any.
func (s *Scheduler) endCarrying() {
	c := s.skips.carrier
	if c == nil {
		return
	}
	for _, t := range c.tasks {
		if !t.Done() {
			s.setCarried(t, false, [2]*clock{t.group.clock, t.group.unscaledClock()})
		}
	}
	s.skips.carrier = nil
}

func (s *Scheduler) setCarried(t *Task, carried bool, parents [2]*clock) {
	own := t.ownClocks()
	s.moveWaits(s.appendMovable(nil, t), func() { t.extra.carried = carried })
	own.clock.HangUnder(parents[0])
	own.unscaled.HangUnder(parents[1])
}

// clocksFor returns the clocks that stand in for those of g, which may be nil.
func (c *carrier) clocksFor(g *Group) *[2]*clock {
	if g == nil {
		root := c.skip.agenda.timeline.Root()
		return &[2]*clock{root, root}
	}
	if c.standIn[g] == nil {
		above := c.clocksFor(g.parent)
		c.standIn[g] = &[2]*clock{above[0].NewChild(), above[1].NewChild()}
		c.follow(g)
	}
	return c.standIn[g]
}

// follow gives the stand-ins of g its pause and its scale. c may be nil.
// The skipped task's own groups count as scale 1 for it, and so they do for its offspring.
func (c *carrier) follow(g *Group) {
	if c == nil || c.standIn[g] == nil {
		return
	}
	clocks := c.standIn[g]
	clocks[0].SetPaused(g.pausedItself())
	clocks[1].SetPaused(g.pausedItself())
	if !g.contains(c.skip.task.group) {
		clocks[0].SetScale(g.factors.Times(g.scale))
	}
}

// onlyOffspringGoOn reports whether the skipped task has no timer, frame wait or poll left,
// and waits for no task or group. An idle loop among the offspring must not keep the skip going then.
func (c *carrier) onlyOffspringGoOn() bool {
	if c == nil || len(c.tasks) == 0 {
		return false
	}
	goesOn := false
	c.skip.task.strand.walk(func(st *strand) {
		if st.atRest() && (st.timer.Running() || st.restsIn().need(st) != needsNothing || st.awaitsTasks()) {
			goesOn = true
		}
	})
	return !goesOn
}

func (st *strand) awaitsTasks() bool {
	activity := kinds[st.waitKind].onTape.activity
	return activity == waitedForTask || activity == waitedForGroup
}
