package co

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

const (
	skipRate = 60
	// longestFrame is a sixtieth of a second, rounded up.
	longestFrame = time.Second/skipRate + 1
)

// A skip gives private ticks to its members: one task, or the tasks of a group and its subgroups.
//
// It runs only on an empty stack. While it is entered, its members' waits are in its own agenda, and their clocks
// hang under its own timeline. It is left when it is over, when it must wait for a goroutine, and when another
// skip has been asked for, which runs first as it would have at the end of an ordinary tick.
type skip struct {
	task  *Task
	group *Group // if there is no task
	limit time.Duration

	agenda      agenda
	frames      int64
	homes       [2]*clock // what its clocks hang under while it is not entered
	begun, over bool
	awaited     []claim // the goroutines that it has been left for
}

// skips are those that are not over.
type skips struct {
	entered   *skip
	asked     []*skip // since the last private tick
	runnable  []*skip // the next one last
	suspended []*skip // until goroutines come back
	chained   int     // how many were asked for during others, in this outermost call
	running   bool
}

func (k *skips) any() bool { return len(k.asked)+len(k.runnable)+len(k.suspended) > 0 }

func (k *skip) target() *pausable {
	if k.task != nil {
		return &k.task.extra.pausable
	}
	return &k.group.pausable
}

func (k *skip) holds(t *Task) bool { return t == k.task || k.group.contains(t.group) }

// members returns the oldest first.
func (k *skip) members() []*Task {
	if k.task != nil {
		return []*Task{k.task}
	}
	tasks := k.group.tasksAfter(0)
	slices.Reverse(tasks)
	return tasks
}

// skipped reports whether Skip has been called on the task or a group above it, and that skip is not over.
func (t *Task) skipped() bool {
	for g := t.group; g != nil; g = g.parent {
		if g.skip != nil {
			return true
		}
	}
	return t.extra != nil && t.extra.skip != nil
}

func (s *Scheduler) askForSkip(k *skip) {
	if k.target().skip != nil {
		return
	}
	if s.skips.running {
		s.skips.chained++
	}
	if s.skips.chained > s.maxSteps && s.running != nil {
		s.within(func() { s.failAt(s.running, ErrRunaway, false) })
		return
	}
	k.agenda.timeline = s.ordinary.timeline.Fork()
	k.target().skip = k
	s.skips.asked = append(s.skips.asked, k)
	s.afterCall()
}

// runSkips runs each skip that can, as far as it can.
func (s *Scheduler) runSkips() {
	if !s.skips.any() {
		return
	}
	s.skips.running = true
	defer func() { s.skips.running, s.skips.chained, s.ticked = false, 0, &s.ordinary }()
	for s.stepSkips() {
		if s.pool.Lent() > 0 { // one hand-over then serves all the private ticks that are left
			s.pool.Do(func() {
				for s.stepSkips() {
				}
			})
			return
		}
	}
}

// stepSkips enters a skip, gives it a tick, or leaves it. It returns false if there is nothing to do.
func (s *Scheduler) stepSkips() bool {
	k := s.skips.entered
	switch {
	case k == nil:
		next := s.skips.next()
		if next != nil {
			s.enterSkip(next)
		}
		return next != nil
	case len(s.skips.asked) > 0:
		s.leaveSkip(k)
		s.skips.runnable = append(s.skips.runnable, k)
	case k.agenda.jobs.Len() > 0:
		k.awaited = k.agenda.jobs.ClaimAll(nil)
		s.leaveSkip(k)
		s.override(k, false)
		s.skips.suspended = append(s.skips.suspended, k)
	default:
		s.tickSkip(k)
	}
	return true
}

// next returns the skip to enter, or nil.
func (k *skips) next() *skip {
	slices.Reverse(k.asked)
	k.runnable, k.asked = append(k.runnable, k.asked...), nil
	for len(k.runnable) > 0 {
		last := len(k.runnable) - 1
		next := k.runnable[last]
		k.runnable = slices.Delete(k.runnable, last, last+1)
		if !next.over {
			return next
		}
	}
	k.suspended = slices.DeleteFunc(k.suspended, func(other *skip) bool { return other.over })
	i := slices.IndexFunc(k.suspended, (*skip).canGoOn)
	if i < 0 {
		return nil
	}
	next := k.suspended[i]
	k.suspended = slices.Delete(k.suspended, i, i+1)
	return next
}

// canGoOn reports whether the goroutines that a suspended skip waits for have all come back, or been given up.
func (k *skip) canGoOn() bool {
	for len(k.awaited) > 0 && (k.awaited[0].Waiter() == nil || k.awaited[0].Waiter().ready()) {
		k.awaited = k.awaited[1:]
	}
	return len(k.awaited) == 0 && !k.over
}

func (s *Scheduler) tickSkip(k *skip) {
	a := &k.agenda
	frames := int64(1)
	if !s.needsTick(a) {
		in, hasTimer := a.timeline.UntilNext()
		if !hasTimer {
			s.endSkip(k)
			return
		}
		frames = max(int64(in/longestFrame), 1) // nothing happens in all but the last of these
	}
	if a.timeline.Now() >= k.limit {
		s.endSkip(k)
		return
	}
	k.frames += frames
	a.timeline.BeginTickTo(k.frames, skipRate, k.limit)
	s.countAfresh()
	s.beginTick(a)
	s.drive(0, nil, ticking)
}

func (s *Scheduler) enterSkip(k *skip) {
	p, root := k.target(), k.agenda.timeline.Root()
	if k.group != nil {
		k.group.unscaledClock()
	}
	members := k.members()
	s.moveWaits(members, k)
	k.homes = [2]*clock{p.clock.HangUnder(root), p.unscaled.HangUnder(root)}
	s.applyFactors(k.group)
	s.override(k, true)
	if !k.begun {
		k.begun = true
		s.emitFor(hook.SkipBegan, k.task, k.group)
		s.countAfresh()
		s.cutForSkip(members)
	}
}

func (s *Scheduler) leaveSkip(k *skip) {
	p := k.target()
	var members []*Task
	if k.task == nil || !k.task.Done() {
		members = k.members()
	}
	s.moveWaits(members, nil)
	p.clock.HangUnder(k.homes[0])
	p.unscaled.HangUnder(k.homes[1])
	s.applyFactors(k.group)
	k.agenda.stage = finished // if its last task has ended in the middle of a tick
}

// endSkip may be called at any time after Skip, once the skip has no members left.
func (s *Scheduler) endSkip(k *skip) {
	if s.skips.entered == k {
		s.leaveSkip(k)
	}
	if k.group != nil || !k.task.Done() {
		s.override(k, false)
	}
	k.over, k.target().skip = true, nil
	if k.begun && (k.group != nil || !k.task.Done()) {
		s.emitFor(hook.SkipEnded, k.task, k.group)
	}
}

// moveWaits enters a skip or, with nil, leaves the entered one. It moves the members' waits to their new agenda.
func (s *Scheduler) moveWaits(members []*Task, into *skip) {
	from := &s.ordinary
	if into == nil {
		from = &s.skips.entered.agenda
	}
	var moved []*strand
	for _, t := range members {
		t.strand.walk(func(st *strand) {
			if st.atRest() && (st.waitKind == instr.KindMotion || s.lineOf(st) != nil) && !st.isAside() {
				s.stepOut(st)
				moved = append(moved, st)
			}
		})
	}
	s.skips.entered = into
	for _, st := range moved {
		if l := s.lineOf(st); l != nil {
			l.PutBack(&st.link)
		}
	}
	arrivals := slices.Clone(from.arrivals.Items)
	from.arrivals.Truncate(0)
	for _, c := range arrivals {
		if st := c.Waiter(); st != nil {
			s.agendaOf(st.task).arrivals.Add(c)
		}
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
	if on {
		t.strand.walk(func(st *strand) {
			if st.isAside() {
				s.releaseStrand(st)
			}
		})
	}
}
