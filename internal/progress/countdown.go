package progress

import (
	"time"

	"github.com/coframe/coframe/internal/clocks"
)

// A Countdown is a Timer or a Timeout that goes on with the time that it had left, or a Clip's way to its next cue.
type Countdown struct {
	stored  clocks.Standing // its Order is 0 if that is not known
	running Running         // while the timer is set, so that a tick need not keep stored up to date
	// restored says that it comes from an earlier Run, and that its timer has not been set in this one.
	restored bool
	// tied says that it is restored from a save that gave its order.
	tied bool
}

// Running is a timer that is set.
type Running interface {
	Standing() clocks.Standing
	Backdate(order uint64, fraction float64)
}

// RestoreCountdown returns a countdown from a save. Its fraction and its rank are from [Script.Order], or 0.
func RestoreCountdown(left time.Duration, fraction float64, rank uint64) *Countdown {
	stored := clocks.Standing{Left: left, Fraction: fraction, Order: rank}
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
func (c *Cursor) BeginCountdown(length time.Duration) time.Duration {
	if c.follows != nil { // a load would not come straight back here
		return length
	}
	r := c.scope.record
	if r.Countdowns == nil {
		r.Countdowns = map[string]*Countdown{}
	}
	saved := r.Countdowns[c.path]
	if saved == nil || length <= 0 {
		c.countdown = &Countdown{stored: clocks.Standing{Left: max(length, 0)}}
		r.Countdowns[c.path] = c.countdown
		return length
	}
	// One that has all its time left was set at the instant of the save, as if by the load. Any other is older than that.
	if saved.stored.Order == 0 && saved.stored.Left < length {
		saved.stored.Order = c.scope.run.takeOrder()
	}
	if saved.stored.Left >= length {
		saved.stored.Fraction = 0
	}
	saved.stored.Left = min(max(saved.stored.Left, 0), length)
	c.countdown, saved.restored = saved, true
	return saved.stored.Left
}

// CountdownIsDue reports whether the countdown that has just begun was saved at the very instant of its deadline.
func (c *Cursor) CountdownIsDue() bool {
	return c.countdown != nil && c.countdown.restored && c.countdown.stored.Left == 0
}

// FollowTimer is given each timer of the strand, once it is set.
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

// LetTimerGo notes the time that is left, before t is cancelled.
func (c *Cursor) LetTimerGo(t Running) {
	if d := c.countdown; d != nil && d.running == t {
		d.stored, d.running = t.Standing(), nil
	}
}

// EndCountdown forgets a Timeout that has come to its end.
func (c *Cursor) EndCountdown() {
	if c.countdown != nil {
		delete(c.scope.record.Countdowns, c.path)
		c.countdown = nil
	}
}
