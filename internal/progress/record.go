// Package progress is the record of a saved script, and the checks that it would load as it played.
// Package save stores the record, and package co walks it with a Cursor for each strand.
package progress

import "time"

// A Script is how far one Run has got.
type Script struct {
	Root Record
	Over bool
	// Busy is set while a Run is under way, and reports whether its code is running.
	Busy func() bool
}

// A Record is what is known of the steps of one name, or of the Run itself.
type Record struct {
	Ended  int64    // how many have
	Values [][]byte // one for each, as JSON, if they are Values

	// These describe the one that is under way.
	Steps      map[string]*Record
	Countdowns map[string]*Countdown // by the path of their branch

	// These describe this play, and are not stored.
	reachedIn *scope
	reached   int64
	isValue   bool
}

// A Countdown is a Timer or a Timeout that goes on with the time that it had left.
type Countdown struct {
	Stored time.Duration
	// Running is set while the timer is, so that a tick need not keep Stored up to date.
	Running interface{ ExactlyLeft() time.Duration }
}

// Left returns the time that is left, rounded down.
func (c *Countdown) Left() time.Duration {
	if c.Running != nil {
		return c.Running.ExactlyLeft()
	}
	return c.Stored
}

// Freeze notes the time that is left, before the timer is cancelled.
func (c *Countdown) Freeze() { c.Stored, c.Running = c.Left(), nil }

// LeaveOut skips up to n more steps that had ended, and returns how many that was.
func (r *Record) LeaveOut(n int64) int64 {
	n = max(min(n, r.Ended-r.reached), 0)
	r.reached += n
	return n
}

// HadEnded reports whether the step that was last reached is to be left out.
func (r *Record) HadEnded() bool { return r.reached <= r.Ended }

// Value returns what the step that was last reached had stored, or nil.
func (r *Record) Value() []byte {
	if r.reached > int64(len(r.Values)) {
		return nil
	}
	return r.Values[r.reached-1]
}

// End notes that the step under way has ended, with its value if it has one.
func (r *Record) End(value []byte) {
	if value != nil {
		r.Values = append(r.Values, value)
	}
	r.Ended++
	r.Steps, r.Countdowns = nil, nil
}
