package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// A runner is a strand as its motions and programs see it.
type runner strand

// introduce tells op, which st is beginning, who runs it, if it wants to know.
func (st *strand) introduce(op instr.Op) {
	if clocked, ok := op.(instr.Clocked); ok {
		clocked.RunOn((*runner)(st))
	}
}

func (r *runner) Now() time.Duration {
	if r.task.Done() { // a copy of a moving spring keeps its runner after the task has ended
		return 0
	}
	return (*strand)(r).clock().Now()
}

func (r *runner) Owners() (*owners.Table, owners.Rank) {
	s := (*strand)(r).scheduler()
	return &s.tweens.Owners, s.rankOf((*strand)(r))
}

func (r *runner) Left() time.Duration { return r.timer.ExactlyLeft() }

func (r *runner) ShortPlays() (*instr.ShortPlays, time.Duration) {
	x := r.task.extras()
	if x.shortPlays == nil {
		x.shortPlays = new(instr.ShortPlays)
	}
	if r.task.hasClocks {
		return x.shortPlays, x.pick(true).Now()
	}
	return x.shortPlays, r.task.group.unscaledClock().Now()
}
