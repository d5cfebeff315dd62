package instr

import "github.com/coframe/coframe/internal/owners"

// A Tween is a Motion that owns the variables that it writes. The scheduler gives it those before it calls Begin.
// Its Move must depend only on its arguments, so that the scheduler can repeat a move to see what the user has written
// since. The exceptions are a [Spring], and a Tween that is a [CallsUser].
type Tween interface {
	Motion
	// Writes returns what the tween writes, and how many variables of equal size that is: two for a point.
	Writes() (target owners.Variable, variables int)
	// Role returns how it shares them. The run of an [owners.Yoyo] holds its home in B, which the scheduler sets.
	Role() owners.Role
	// Destination returns the value on which it leaves its i-th variable. A Yoyo is not asked.
	Destination(i int) owners.Destination
	// Length takes the place of Begin for a run that gets no variable. It returns how long that waits, and writes nothing.
	Length(n int64) int64
}

// A Spring is a Tween whose state is in the user's object, and includes a velocity.
type Spring interface {
	Stoppable
	// CatchUp brings the run to this instant, but for what the user has written since it last moved.
	CatchUp(run Run)
	// Halt is called when the value has passed to a motion that is no spring.
	Halt(run Run)
}

// A Walk is a Tween that also keeps a count of the distance in a variable of the user's, which it does not own.
type Walk interface {
	// Travelled returns that variable, or nil.
	Travelled() *float64
}
