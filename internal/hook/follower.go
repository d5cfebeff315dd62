package hook

import "time"

// A Follower follows a group's clock, and is no task. A group has at most one, which serves all its animators.
type Follower interface {
	// Ring is called in stage 1, with the clocks standing at the time of the alarm, which is then unset. It comes
	// before the timers of that instant, in a skip of the group too. It must run the user's code only through Call.
	Ring()
	// Moving reports whether the next frame would look different, were the group's clock to move.
	// After it has said false, it is not asked again until BeganToMove.
	Moving() bool
}

// A Seat is what a follower may ask of its group.
type Seat interface {
	// SetAlarm has Ring called when the group's clock reads at, in place of any earlier alarm. If that time
	// is past, Ring is called in the running or next stage 1. An alarm never prolongs a skip, and a closed group's never rings.
	SetAlarm(at time.Duration)
	ClearAlarm()
	// BeganToMove has the scheduler ask Moving before it lets the host sleep. Calling it again costs nothing.
	BeganToMove()
	// Call runs a function of the user's as a call into the scheduler, from anywhere. A panic
	// in it is a failure of the running task or, if there is none, of what is named.
	Call(what func() string, f func())
	// Closed reports whether the group, or one above it, is closed.
	Closed() bool
	// MustBeRepeatable panics if the named call, which changes an animator, would not be repeated by a session's replay.
	MustBeRepeatable(call string)
}

// A Leader is a group, as the package that makes followers sees it.
type Leader interface {
	// Follower returns the group's follower, which create makes if there is none yet.
	Follower(create func(Seat) Follower) Follower
}

// A GroupSocket leads to a Leader. A public type that embeds one gains no exported name.
type GroupSocket struct{ leader Leader }

// NewGroupSocket returns a socket for l.
func NewGroupSocket(l Leader) GroupSocket { return GroupSocket{l} }

func (s GroupSocket) plugGroup() Leader { return s.leader }

// LeaderOf is given a *co.Group that is neither nil nor the zero value.
func LeaderOf(group interface{ plugGroup() Leader }) Leader { return group.plugGroup() }
