package instr

import (
	"time"

	"github.com/coframe/coframe/internal/owners"
)

// A Runner is the strand that runs a motion or a program. It may be kept until that run is over.
type Runner interface {
	// Now returns the strand's own time at this very instant, which may lie between two frames.
	Now() time.Duration
	// Owners returns the table of the strand's scheduler, and the rank of a motion that the strand begins now.
	Owners() (*owners.Table, owners.Rank)
	// Left returns the time to the deadline of the motion that the strand waits on, rounded down as a saved timer's is.
	Left() time.Duration
	// ShortPlays returns the record that the strand's task keeps, and the task's time, which ignores time scale.
	ShortPlays() (record *ShortPlays, now time.Duration)
}

// Clocked is a Motion or a Program that is told its Runner as it begins, so that it can be brought to any instant.
// A Motion is told after its Begin, if that gave it a length.
type Clocked interface{ RunOn(Runner) }

// A Stoppable is a Motion that is told when it is cut short. Stop must not call the user's code.
type Stoppable interface{ Stop(run Run) }

// A Trailer is a Program that moves something once a tick. CatchUp brings that
// to this instant, as the program loses a race to a timer. It must not call the user's code.
type Trailer interface{ CatchUp() }

// Short is the length under which a play of a clip counts toward its task's ShortPlays.
const Short = time.Millisecond

// ShortPlays are the times at which a task ended its latest short plays. A loop of those could run away.
type ShortPlays struct {
	ends  [16]time.Duration // a ring of the times
	next  int               // where the next time goes, which is the oldest once the ring is full
	whole bool              // the ring is full
}

// Add notes that a short play has ended.
func (p *ShortPlays) Add(now time.Duration) {
	p.ends[p.next] = now
	p.next = (p.next + 1) % len(p.ends)
	p.whole = p.whole || p.next == 0
}

// TooMany reports whether the next short play should wait a frame.
func (p *ShortPlays) TooMany(now time.Duration) bool { return p.whole && now-p.ends[p.next] < Short }
