package co

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A groupPort joins a group to its follower, which is how package anim runs on a group's clock with no task.
type groupPort struct {
	group    *Group
	follower hook.Follower
	alarm    clocks.Alarm
	listed   bool // it is in the scheduler's list of moving followers
}

type groupSocket = hook.GroupSocket

// A followedGroup is a Group with the method of hook.FollowedGroup, which users must not see.
type followedGroup Group

func (f *followedGroup) Follower(create func(hook.GroupPort) hook.Follower) hook.Follower {
	g := (*Group)(f)
	if g.follower == nil {
		port := &groupPort{group: g}
		port.follower, g.follower = create(port), port
		port.alarm = clocks.Alarm{Ring: port.follower.Ring, Rank: g.id}
	}
	return g.follower.follower
}

func (p *groupPort) SetAlarm(at time.Duration)    { p.group.clock.SetAlarm(&p.alarm, at) }
func (p *groupPort) ClearAlarm()                  { p.group.clock.ClearAlarm() }
func (p *groupPort) Closed() bool                 { return p.group.isClosed() }
func (p *groupPort) MustBeRepeatable(call string) { p.group.scheduler.mustBeRepeatable(call) }

func (p *groupPort) NowRoundedUp() time.Duration { return p.group.clock.NowRoundedUp() }

func (p *groupPort) Shared(create func() hook.Shared) hook.Shared {
	s := p.group.scheduler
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

func (p *groupPort) Wake(w *instr.Wakeable) {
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

func (p *groupPort) SkipOf(r instr.Runner) hook.SkipState {
	t := r.(*runner).task
	k := t.enteredSkip()
	switch {
	case t.extra != nil && t.extra.carried, k != nil && !k.group.contains(p.group):
		return hook.SkippedAlone
	case k != nil && p.group.clock.Running():
		return hook.SkippedWithGroup
	}
	return hook.NotSkipped
}

func (p *groupPort) BeganToMove() {
	if !p.listed {
		s := p.group.scheduler
		p.listed, s.moving = true, append(s.moving, p)
	}
}

func (p *groupPort) Call(what func() string, call func()) {
	s := p.group.scheduler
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
	movesNow := func(p *groupPort) bool { return p.group.clock.Running() && p.moving() }
	if s.sharedIsStale() || slices.ContainsFunc(s.moving, movesNow) {
		return true
	}
	s.dropStillFollowers()
	return false
}

func (p *groupPort) moving() bool { return !p.Closed() && p.follower.Moving() }

// dropStillFollowers lets go of the followers that have come to rest, so that their groups can be collected.
func (s *Scheduler) dropStillFollowers() {
	s.moving = slices.DeleteFunc(s.moving, func(p *groupPort) bool {
		p.listed = p.moving()
		return !p.listed
	})
}
