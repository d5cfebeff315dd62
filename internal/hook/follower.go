package hook

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A Follower follows a group's clock, and is no task. A group has at most one, which serves all its animators.
type Follower interface {
	// Ring is called in stage 1, with the clocks standing at the time of the alarm, which is then unset. It comes
	// before the timers of that instant, in a skip of the group too. It must run the user's code only through Call.
	Ring()
	// Moving reports whether the next frame would look different, were the group's clock to move.
	// After it has said false, it is not asked again until BeganToMove.
	Moving() bool
}

// A GroupPort is what a follower may ask of its group.
type GroupPort interface {
	// SetAlarm has Ring called when the group's clock reads at, in place of any earlier alarm. If that time
	// is past, Ring is called in the running or next stage 1. An alarm never prolongs a skip.
	SetAlarm(at time.Duration)
	ClearAlarm()
	// BeganToMove has the scheduler ask Moving before it lets the host sleep. Calling it again costs nothing.
	BeganToMove()
	// Call runs a function of the user's as a call into the scheduler, from anywhere. A panic
	// in it is a failure of the running task or, if there is none, of what is named.
	Call(what func() string, f func())
	// Wake ends a wait as the end of a task ends UntilDone, if a strand is waiting on it. From Ring or
	// a task, the strand goes on once that has returned or waits. From anywhere else, it goes on before Wake returns.
	Wake(w *instr.Wakeable)
	// SkipOf says whether the task of a running strand is being skipped.
	SkipOf(r instr.Runner) SkipState
	// Shared returns what all the followers of the scheduler share, which create makes if there is nothing yet.
	Shared(create func() Shared) Shared
	// NowRoundedUp is the group's time, with any fraction of a nanosecond counted as a whole one.
	NowRoundedUp() time.Duration
	// Closed reports whether the group, or one above it, is closed.
	Closed() bool
	// MustBeRepeatable panics if the named call, which changes an animator, would not be repeated by a session's replay.
	MustBeRepeatable(call string)
}

// A SkipState says whether a task is being skipped, and whether a follower's group passes that time too.
type SkipState uint8

// The states of a skip.
const (
	NotSkipped       SkipState = iota // or else the group is in the skip, and its clock stands still
	SkippedAlone                      // the skip does not move the group's clock
	SkippedWithGroup                  // it does
)

// Shared is what the followers of one scheduler have in common.
type Shared interface {
	// Stale is asked before time moves in each tick, and as a skip begins. While it is true, the host does not sleep.
	Stale() bool
	// Refresh is then called if Stale was true. It may set alarms, and must not run the user's code.
	Refresh()
}

// A FollowedGroup is a group, as the package that makes followers sees it.
type FollowedGroup interface {
	// Follower returns the group's follower, which create makes if there is none yet.
	Follower(create func(GroupPort) Follower) Follower
}

// A GroupSocket leads to a FollowedGroup. A public type that embeds one gains no exported name.
type GroupSocket struct{ group FollowedGroup }

// NewGroupSocket returns a socket for l.
func NewGroupSocket(l FollowedGroup) GroupSocket { return GroupSocket{l} }

func (s GroupSocket) plugGroup() FollowedGroup { return s.group }

// GroupOf is given a *co.Group that is neither nil nor the zero value.
func GroupOf(group interface{ plugGroup() FollowedGroup }) FollowedGroup { return group.plugGroup() }
