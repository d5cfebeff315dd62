package hook

import "time"

// A Tape notes what real time decides for a scheduler, or decides it as it was noted. Package tape has one of each sort.
// Unlike an observer, it sees every task and changes what happens.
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

// A TapePort is what a tape may ask of its scheduler.
type TapePort interface {
	// Fingerprint sums up which task has waited, on what and for how long, and which has ended, so far.
	Fingerprint() uint32
	// Busy reports whether a call or an input is under way.
	Busy() bool
	// Closing reports whether Close has begun.
	Closing() bool
	// MaxSteps is the scheduler's limit on work that lets no time pass.
	MaxSteps() int
	// Watch calls f, which writes and applies an input, as a call that may stall.
	Watch(name string, f func())
	// Apply calls apply as an input, whose argument is given as JSON. A panic in it is a failure. Busy must be false.
	Apply(name string, argument []byte, apply func())
	// Fail has the next tick report a failure of an input.
	Fail(name string, err error)

	// HoldJobs keeps the result of each job back until Deliver asks for it, or FreeJobs is called.
	HoldJobs()
	// Deliver waits for a job to end, for at most patience, and lets its result come back. Busy must be false.
	Deliver(job uint64, patience time.Duration) error
	// FreeJobs lets results come back as they do with no tape.
	FreeJobs()
}
