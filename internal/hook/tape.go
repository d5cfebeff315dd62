package hook

import (
	"io"
	"time"
)

// A Tape notes what real time decides for a scheduler, or decides it as it was noted. Package tape has a recorder
// for the first, and a player for the second. Unlike an observer, a Tape sees every task and changes what happens.
type Tape interface {
	// BeginTick and EndTick bracket a tick, and the inputs that it defers. No call is open at either.
	BeginTick(dt time.Duration)
	EndTick()
	// Idle is called as an outermost call ends, which is when deferred inputs are applied.
	Idle()
	// JobEnded is called as the result of a Go or an Async comes back. Jobs count from 1, in the order of their start.
	JobEnded(job uint64)
	// BudgetSpent is given the clock's answer to a Budget, and returns the one that counts.
	BudgetSpent(byClock bool) bool
}

// A TapePort is what a tape, and a session that owns the tape, may ask of the scheduler.
type TapePort interface {
	// Fingerprint sums up which task has waited, on what and for how long, and which has ended, so far.
	Fingerprint() uint32
	// Busy reports whether a call or an input is under way.
	Busy() bool
	// Closing reports whether Close has begun.
	Closing() bool
	// HasHadTask reports whether any task has been started.
	HasHadTask() bool
	// MaxSteps is the scheduler's limit on work that lets no time pass.
	MaxSteps() int
	// Watch calls f, which writes and applies an input, as a call that may stall.
	Watch(name string, f func())
	// Apply calls apply as an input, whose argument is given as JSON. A panic in it is a failure. Busy must be false.
	Apply(name string, argument []byte, apply func())
	// Fail has the next tick report a failure of an input.
	Fail(name string, err error)

	// Repeatable reports whether a session's replay would run the caller's code too. It is true outside a session.
	Repeatable() bool
	// SetUp calls f as code that a session's replay runs too, and returns its panic as an error.
	SetUp(f func()) error

	// WatchStalls is co.OnStall, beside any that the user has set. Busy must be false.
	WatchStalls(d time.Duration, f func(report string))

	// TickOrGiveUp calls Tick. Each time that the time passed within the tick has doubled, it asks
	// giveUp, and ends the tick there if the answer is true.
	TickOrGiveUp(dt time.Duration, giveUp func(passed time.Duration) bool) error

	// HoldJobs keeps the result of each job back until Deliver asks for it, or FreeJobs or SwitchTo is called.
	HoldJobs()
	// Deliver waits for a job to end, for at most patience, and lets its result come back. Busy must be false.
	Deliver(job uint64, patience time.Duration) error
	// FreeJobs lets results come back as they do with no tape.
	FreeJobs()
	// SwitchTo puts a recorder in the place of a player. The results that were kept back come in the next tick.
	SwitchTo(recorder Tape)
}

// TapeControls are what only a session may ask of a *tape.Tape.
type TapeControls interface {
	Port() TapePort
	// Join makes the tape that of a session's chapter.
	Join(Chapter)
	// Chapter returns nil unless Join has been called.
	Chapter() Chapter
	// SetUp is the port's. After it, the host's calls of a played tape's inputs do nothing.
	SetUp(f func()) error
	// GoLive has a tape that has been played to its end record from there on, to w.
	GoLive(w io.Writer)
	// CallInput does what the function of the named input does. The argument is JSON.
	CallInput(name string, argument []byte)
}

// A Chapter is what a tape may ask of the session's chapter that it belongs to.
type Chapter interface {
	// Successor returns the tape that the session has now, once this chapter is over. Until then it returns nil.
	Successor() TapeControls
	// BeginOnce and EndOnce bracket the wait of a tape.Once. If the tape is recording, the channel
	// is sent nil when the function may start, or else the reason why it may not.
	BeginOnce() <-chan error
	EndOnce()
}

// A TapeSocket leads to TapeControls. A public type that embeds one gains no exported name.
type TapeSocket struct{ controls TapeControls }

// NewTapeSocket returns a socket for c.
func NewTapeSocket(c TapeControls) TapeSocket { return TapeSocket{c} }

func (s TapeSocket) plugTape() TapeControls { return s.controls }

// ControlsOf is given a *tape.Tape that is not nil. It returns nil for the zero value.
func ControlsOf(tape interface{ plugTape() TapeControls }) TapeControls { return tape.plugTape() }
