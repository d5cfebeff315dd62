package progress

import (
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/instr"
)

// A Countdown is the time that a wait has left, kept so that the wait can go on after a load.
// The wait is a Timer, a Timeout, a motion, a Stagger's delay, or a Clip's way to its next cue.
type Countdown struct {
	// stored is the countdown's state while no timer is set for it. Its Order is 0 if that is not known.
	stored clocks.Standing
	// running is its timer, while that is set. A save asks the timer, so a tick need not keep stored up to date.
	running Running
	// restored says that the countdown comes from an earlier Run, and that its timer has not been set in this one.
	restored bool
	// tied says that the countdown is restored from a save that gave it a rank.
	tied bool
}

// Running is a timer that is set.
type Running interface {
	Standing() clocks.Standing
	Backdate(order uint64, fraction float64)
}

// RestoreCountdown returns a countdown from a save. Its fraction and its rank are from [Script.Ranks], or 0.
func RestoreCountdown(left time.Duration, fraction float64, rank uint64) *Countdown {
	stored := clocks.Standing{Left: max(left, 0), Fraction: fraction, Order: rank}
	return &Countdown{stored: stored, restored: true, tied: rank != 0}
}

func (c *Countdown) standing() clocks.Standing {
	if c.running != nil {
		return c.running.Standing()
	}
	return c.stored
}

// Left returns the time that is left, rounded down.
func (c *Countdown) Left() time.Duration { return c.standing().Left }

// BeginCountdown returns how long a Timer or a Timeout of the given length has to go.
// After a load that is the time which it had left, whatever its length is now, since the length may be random.
func (c *Cursor) BeginCountdown(length time.Duration) time.Duration {
	if !c.BeforeFirstWait() { // a load would wait for the earlier wait again, and not come straight back here
		return length
	}
	return c.beginCountdownAt(c.path, length)
}

// BeginTimer returns how long a wait of KindSavedTimer has to go, or an error if the script would load wrongly.
func (c *Cursor) BeginTimer(wait instr.Instruction) (time.Duration, error) {
	switch wait.Op().(type) {
	case clipTimer: // PlayClip has begun its countdown
		return 0, nil
	case Delay:
		return c.beginDelay(wait)
	}
	return c.BeginCountdown(time.Duration(wait.N())), nil
}

// beginCountdownAt makes the countdown under key the one that c follows, and returns its time left.
func (c *Cursor) beginCountdownAt(key string, length time.Duration) time.Duration {
	r := c.scope.record
	saved := r.Countdowns[key]
	if saved == nil {
		if r.Countdowns == nil {
			r.Countdowns = map[string]*Countdown{}
		}
		c.countdown = &Countdown{stored: clocks.Standing{Left: max(length, 0)}}
		r.Countdowns[key] = c.countdown
		return length
	}
	if saved.stored.Left == length { // it was set at the instant of the save, so it is no older than the load's own timers
		saved.stored.Fraction = 0
	} else if saved.stored.Order == 0 {
		saved.stored.Order = c.scope.run.takeOrder()
	}
	c.countdown = saved
	saved.restored = length > 0 || saved.stored.Left > 0 // a wait of no length was never due at a deadline
	return saved.stored.Left
}

// CountdownIsDue reports whether the countdown that has just begun was saved at the very instant of its deadline.
func (c *Cursor) CountdownIsDue() bool {
	return c.countdown != nil && c.countdown.restored && c.countdown.stored.Left == 0
}

// FollowTimer is given each timer of the strand, once it is set.
// A restored countdown gives the timer its old place among those with the same deadline.
func (c *Cursor) FollowTimer(t Running) {
	d := c.countdown
	if d == nil {
		return
	}
	if d.restored && d.stored.Order != 0 {
		t.Backdate(d.stored.Order, d.stored.Fraction)
	}
	d.running, d.restored, d.tied = t, false, false
}

// LetTimerGo notes the time that is left, before t is cancelled. It reports whether a countdown was following t.
func (c *Cursor) LetTimerGo(t Running) (followed bool) {
	d := c.countdown
	if d == nil || d.running != t {
		return false
	}
	d.stored, d.running = t.Standing(), nil
	return true
}

// EndCountdown forgets the countdown of a Timeout that is over.
func (c *Cursor) EndCountdown() {
	if c.countdown != nil {
		delete(c.scope.record.Countdowns, c.path)
		c.countdown = nil
	}
}
