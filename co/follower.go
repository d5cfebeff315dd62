package co

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A followerSeat joins a group to its follower, which is how package anim runs on a group's clock with no task.
type followerSeat struct {
	group    *Group
	follower hook.Follower
	alarm    clocks.Alarm
	listed   bool // it is in the scheduler's list of moving followers
}

type groupSocket = hook.GroupSocket

// A leader is a Group with the method of hook.Leader, which users must not see.
type leader Group

func (l *leader) Follower(create func(hook.Seat) hook.Follower) hook.Follower {
	g := (*Group)(l)
	if g.follower == nil {
		seat := &followerSeat{group: g}
		seat.follower, g.follower = create(seat), seat
		seat.alarm = clocks.Alarm{Ring: seat.follower.Ring, Rank: g.id}
	}
	return g.follower.follower
}

func (f *followerSeat) SetAlarm(at time.Duration)    { f.group.clock.SetAlarm(&f.alarm, at) }
func (f *followerSeat) ClearAlarm()                  { f.group.clock.ClearAlarm() }
func (f *followerSeat) Closed() bool                 { return f.group.isClosed() }
func (f *followerSeat) MustBeRepeatable(call string) { f.group.scheduler.mustBeRepeatable(call) }

func (f *followerSeat) NowRoundedUp() time.Duration { return f.group.clock.NowRoundedUp() }

func (f *followerSeat) Shared(create func() hook.Shared) hook.Shared {
	s := f.group.scheduler
	if s.shared == nil {
		s.shared = create()
	}
	return s.shared
}

func (s *Scheduler) sharedIsStale() bool { return s.shared != nil && s.shared.Stale() }

func (s *Scheduler) refreshShared() {
	if s.sharedIsStale() {
		s.shared.Refresh()
	}
}

func (f *followerSeat) Wake(w *instr.Wakeable) {
	if w.Waiter == nil {
		return
	}
	st := (*strand)(w.Waiter.(*runner))
	s := st.scheduler()
	s.interrupt([]handle{st.link.Handle()})
	if s.running == nil && s.call.mode != ticking { // otherwise the call that is under way goes on to run it
		s.drive(len(s.batch.Items), nil, serving)
		s.afterCall()
	}
}

func (f *followerSeat) SkipOf(r instr.Runner) hook.SkipState {
	t := r.(*runner).task
	k := t.enteredSkip()
	switch {
	case t.extra != nil && t.extra.carried, k != nil && !k.group.contains(f.group):
		return hook.SkippedAlone
	case k != nil && f.group.clock.Running():
		return hook.SkippedWithGroup
	}
	return hook.NotSkipped
}

func (f *followerSeat) BeganToMove() {
	if !f.listed {
		s := f.group.scheduler
		f.listed, s.moving = true, append(s.moving, f)
	}
}

func (f *followerSeat) Call(what func() string, call func()) {
	s := f.group.scheduler
	if s.running != nil {
		call()
		return
	}
	s.within(func() {
		if err := s.callRepeatable(call); err != nil {
			s.failWithoutTask(what(), err)
		}
	})
	s.afterCall()
}

// followersNeedTick reports whether an animator is moving on a clock that runs.
func (s *Scheduler) followersNeedTick() bool {
	movesNow := func(f *followerSeat) bool { return f.group.clock.Running() && f.moving() }
	if s.sharedIsStale() || slices.ContainsFunc(s.moving, movesNow) {
		return true
	}
	s.dropStillFollowers()
	return false
}

func (f *followerSeat) moving() bool { return !f.Closed() && f.follower.Moving() }

// dropStillFollowers lets go of the followers that have come to rest, so that their groups can be collected.
func (s *Scheduler) dropStillFollowers() {
	s.moving = slices.DeleteFunc(s.moving, func(f *followerSeat) bool {
		f.listed = f.moving()
		return !f.listed
	})
}
