package co

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/buffers"
	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/motions"
	"github.com/coframe/coframe/internal/waitlist"
)

// An agenda is all that a tick serves, and how far the running one has got.
// The scheduler has one for its ordinary ticks, and each skip has its own.
type agenda struct {
	timeline         *clocks.Timeline[*strand] // the timers, which stage 1 fires
	channels         waitList                  // Recv and Context waits, which stage 2 polls
	arrivals         buffers.Buffer[handle]    // waits that are over, for stage 2 of the next tick to end
	jobs             waitList                  // waits for goroutines that have not come back; only a skip looks at these
	frames           waitList                  // frame waits and conditions, which stage 3 checks
	motions          motions.Store[strand]     // tweens and Overs, which stage 3 moves
	returningMotions waitList                  // motions that a pause or a skip took out, for stage 3 to merge back in
	endOfTick        waitList                  // EndOfTick waits, which stage 4 ends
	wokenBySkip      waitList                  // waits that a skip ends as it begins; no stage looks at these

	stage     stage
	began     uint64                 // the last ticket from before the tick
	epochAt   time.Duration          // the time at which the count of steps toward MaxSteps last began again
	outside   buffers.Buffer[handle] // the waits that stage 2 of this tick will check
	lastFrame uint64                 // the last ticket from before stage 3
}

type stage uint8

const (
	timerStage stage = iota
	outsideStage
	beforeFrameStage
	frameStage
	finished
)

func (a *agenda) waitLists() [6]*waitList {
	return [...]*waitList{&a.channels, &a.jobs, &a.frames, &a.returningMotions, &a.endOfTick, &a.wokenBySkip}
}

// size returns about how many strands the method waiters would list, so that a caller can choose a cheaper way.
func (a *agenda) size() int {
	n := len(a.motions.Slots()) + len(a.arrivals.Items)
	for _, l := range a.waitLists() {
		n += l.Len()
	}
	return n
}

// waiters returns the strands in the agenda, but for those that wait only on a timer. Some may come twice.
func (a *agenda) waiters() (found []*strand) {
	for _, l := range a.waitLists() {
		found = slices.AppendSeq(found, l.All())
	}
	for _, m := range a.motions.Slots() {
		if m.Owner != nil {
			found = append(found, m.Owner)
		}
	}
	for _, c := range slices.Concat(a.arrivals.Items, a.outside.Items) {
		if st := c.Waiter(); st != nil && !st.isAside() && st.ready() {
			found = append(found, st)
		}
	}
	return found
}

// beginTick prepares an agenda for a tick, and makes it the one that tickOn serves.
// The agenda's timeline must have been told where the tick ends.
func (s *Scheduler) beginTick(a *agenda) {
	s.ticked = a
	a.stage, a.began, a.epochAt = timerStage, s.tickets, a.timeline.Now()
	a.outside.Truncate(0)
	a.outside.Items = a.channels.AppendHandles(a.outside.Items)
	for _, c := range a.arrivals.Items {
		if s.stillArriving(c) {
			a.outside.Add(c)
		}
	}
	a.arrivals.Truncate(0)
	waitlist.SortByTicket(a.outside.Items)
}

// stillArriving reports whether stage 2 must check an arrival. It sets aside one that must wait for a Resume.
func (s *Scheduler) stillArriving(c handle) bool {
	st := c.Waiter()
	if st == nil {
		return false
	}
	if st.task.frozen() {
		s.setAside(st)
		return false
	}
	return st.ready()
}

// tickOn finds the next piece of work in the running tick, and gives it to the current call.
func (s *Scheduler) tickOn() {
	a, c := s.ticked, &s.call
	switch a.stage {
	case timerStage:
		if s.fireTimer(a) {
			return
		}
		a.stage = outsideStage
		if a == &s.ordinary && s.hasPosts() {
			c.mode = serving // Tick runs them, on its own goroutine, and then goes on
		}
	case outsideStage:
		s.batch.Items = append(s.batch.Items, a.outside.Items...)
		a.outside.Truncate(0)
		c.serve, c.end = (*Scheduler).tryWake, len(s.batch.Items)
		a.stage = beforeFrameStage
	case beforeFrameStage:
		a.frames.BeginWalk()
		a.beginMotions()
		a.lastFrame = s.tickets
		a.stage = frameStage
	case frameStage:
		if s.serveFrames(a) {
			return
		}
		s.batch.Items = a.endOfTick.AppendHandles(s.batch.Items)
		c.serve, c.end = (*Scheduler).tryWake, len(s.batch.Items)
		a.stage = finished
	case finished:
		c.mode = serving
	}
}

// fireTimer is stage 1. It wakes the strand of the next timer or rings the next alarm, and returns false if no more are due.
func (s *Scheduler) fireTimer(a *agenda) bool {
	due, alarm := a.timeline.NextDue()
	if now := a.timeline.Now(); now-a.epochAt >= time.Millisecond {
		a.epochAt = now
		s.epoch++
	}
	if alarm != nil {
		alarm.Ring()
		return true
	}
	if due == nil {
		return false
	}
	if s.root.tasks >= preloadFrom {
		if s.preloader == nil {
			s.preloader = new(preloader)
		}
		s.preloader.preload(a)
	}
	s.timerIsDue(due.Owner)
	return true
}

// needsTick reports whether the next tick of a has anything to do but to fire timers.
func (s *Scheduler) needsTick(a *agenda) bool {
	return s.hasArrivals(a) || s.listNeedsTick(&a.frames) || s.motionsNeedTick(a) ||
		s.listNeedsTick(&a.endOfTick) || s.listNeedsTick(&a.channels)
}

// hasArrivals reports whether stage 2 has a wait to end. It drops the stale handles
// that it passes, so that each costs time only once, however often NextTick is called.
func (s *Scheduler) hasArrivals(a *agenda) bool {
	for i, c := range slices.Backward(a.arrivals.Items) {
		if s.stillArriving(c) {
			return true
		}
		a.arrivals.Truncate(i)
	}
	return false
}

func (s *Scheduler) listNeedsTick(l *waitList) bool {
	for st := range l.All() {
		if st.task.frozen() {
			s.setAsideEarly(st)
		} else if st.restsIn().need(st) != needsNothing {
			return true
		}
	}
	return false
}

// setAsideEarly takes a paused strand out of its wait list, so that the next search need not pass it again.
// That can change the strand's place in a later tick. A tape does not record the host's calls of
// NextTick, so under a tape such a call leaves the strand where it is, or the replay could differ.
func (s *Scheduler) setAsideEarly(st *strand) {
	if s.tapePort == nil || s.calls > 0 {
		s.setAside(st)
	}
}
