package co

import (
	"cmp"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
)

const (
	skipRate = 60
	// longestFrame is a sixtieth of a second, rounded up.
	longestFrame = time.Second/skipRate + 1
)

// skips holds a scheduler's skips that are not over. They run only on an empty stack, one at a time. One that is
// asked for during another runs first, from the end of that private tick, as it would have at the end of an ordinary one.
type skips struct {
	current   *skip
	asked     []*skip       // the skips that were asked for since the last private tick
	runnable  []*skip       // the skips that can go on, with the next to run last
	resumable []*suspension // the suspensions whose goroutines have all come back
	entered   int           // how many skips are entered now
	suspended uint64        // how many suspensions there have been, which orders them
	chained   int           // how many skips were asked for during other skips in this outermost call, to catch a runaway
	running   bool

	offspring map[*strand]*offspring // of each Skippable under way that has needed a list, by its forked strand
	carrier   *carrier               // nil unless the running skip carries offspring
}

// A suspension is a skip's wait for the goroutines of its members. Their asyncOps count it down, so it costs a tick nothing.
type suspension struct {
	skip  *skip
	order uint64
	jobs  int
}

func (k *skips) any() bool { return len(k.asked)+len(k.runnable)+len(k.resumable) > 0 }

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

// stepSkips does the next thing that a skip needs. It returns false if there is nothing to do.
func (s *Scheduler) stepSkips() bool {
	k := s.skips.current
	switch {
	case k == nil || k.over:
		s.skips.current = s.skips.next()
		return s.skips.current != nil
	case len(s.skips.asked) > 0:
		s.endCarrying()
		s.skips.current, s.skips.runnable = nil, append(s.skips.runnable, k)
	case !k.entered:
		s.enterSkip(k)
	case k.mustCut:
		s.beginSkip(k)
	case k.agenda.jobs.Len() > 0:
		s.suspend(k)
	case k.offspring != nil && s.skips.carrier == nil:
		s.beginCarrying(k)
	case k.mustWake:
		s.wakeForSkip(k)
	default:
		s.tickSkip(k)
	}
	return true
}

// next returns the skip to run, which may be over by now, or nil.
func (k *skips) next() *skip {
	slices.Reverse(k.asked)
	k.runnable, k.asked = append(k.runnable, k.asked...), nil
	if len(k.runnable) == 0 {
		slices.SortFunc(k.resumable, func(a, b *suspension) int { return cmp.Compare(b.order, a.order) })
		for _, over := range k.resumable {
			if over.skip.suspension == over {
				over.skip.suspension, k.runnable = nil, append(k.runnable, over.skip)
			}
		}
		k.resumable = nil
	}
	last := len(k.runnable) - 1
	if last < 0 {
		return nil
	}
	next := k.runnable[last]
	k.runnable = slices.Delete(k.runnable, last, last+1)
	return next
}

// beginSkip cuts the levels that must not run in the skip. It is called again if the skip is extended.
func (s *Scheduler) beginSkip(k *skip) {
	if !k.begun {
		s.refreshShared()
		s.emitFor(hook.SkipBegan, k.task, k.group)
	}
	k.begun, k.mustCut = true, false
	s.countAfresh()
	s.cutForSkip(k)
}

func (s *Scheduler) wakeForSkip(k *skip) {
	k.mustWake = false
	if list := &k.agenda.wokenBySkip; list.Len() > 0 {
		s.interrupt(list.AppendHandles(nil))
		s.drive(len(s.batch.Items), nil, serving)
	}
}

// suspend gives the members ordinary ticks until the goroutines that they wait on have all come back, or been given up.
func (s *Scheduler) suspend(k *skip) {
	s.skips.suspended++
	k.suspension = &suspension{skip: k, order: s.skips.suspended, jobs: k.agenda.jobs.Len()}
	for st := range k.agenda.jobs.All() {
		st.extra.asyncOp.awaitedBy = append(st.extra.asyncOp.awaitedBy, k.suspension)
	}
	s.leaveSkip(k)
	s.override(k, false)
	s.skips.current = nil
}

// stopAwaiting is called when an asyncOp has come back, or been given up.
func (k *skips) stopAwaiting(e *asyncOp) {
	for _, waiting := range e.awaitedBy {
		waiting.jobs--
		if waiting.jobs == 0 {
			k.resumable = append(k.resumable, waiting)
		}
	}
	e.awaitedBy = nil
}

func (s *Scheduler) tickSkip(k *skip) {
	a := &k.agenda
	frames, hasWork := int64(1), s.needsTick(a)
	if !hasWork && a.timeline.HasTimers() {
		in, _ := a.timeline.UntilNext()
		frames, hasWork = max(int64(in/longestFrame), 1), true // nothing happens in all but the last of these frames
		if frames > 1 {
			s.tweens.ForgetStopped() // as stage 3 of the first of those frames would
		}
	}
	if !hasWork || s.skips.carrier.onlyOffspringGoOn() || a.timeline.Now() >= k.limit {
		s.endSkip(k)
		s.drive(0, nil, serving) // runs the triggers that waited for the end of the skip
		return
	}
	k.frames += frames
	a.timeline.BeginTickTo(k.frames, skipRate, k.limit)
	s.countAfresh()
	s.beginTick(a)
	s.drive(0, nil, ticking)
}
