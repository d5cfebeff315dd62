package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// A bookmark is where a strand stands in a saved script, and is all that the core knows of saving.
// A strand has one while it is inside a save.Run.
type bookmark interface {
	// passWait notes a plain wait. It returns an error if the script would then load wrongly.
	passWait(wait instr.Instruction) error
	// nest returns the bookmark for the inside of a choice, or for a branch of a fork. It may return nil.
	nest(around instr.Instruction, branch int) bookmark
	// join ends a nest, and returns the bookmark from outside.
	join(around instr.Instruction) bookmark

	// beginCountdown returns how long a timer of the given length has to go, which is less after a load.
	beginCountdown(length time.Duration) time.Duration
	// countdownIsDue reports whether the countdown has no time left because the game was saved at the very instant of its deadline.
	countdownIsDue() bool
	// endCountdown forgets the countdown, if there is one.
	endCountdown()

	// followTimer is given the strand's timer whenever that has been set.
	followTimer(t *timer)
	// letTimerGo is given the strand's timer as each wait ends, before the timer is cancelled.
	letTimerGo(t *timer)

	// resumeMotion is called as st is about to begin a motion or a program. It returns true if it has dealt with the motion, by
	// going on with a saved one or by failing the task. Otherwise the motion begins as usual.
	resumeMotion(st *strand) bool
	// noteMotion is called as the motion of st is cut short, while the core still has its state.
	noteMotion(st *strand)

	// rankLoop is given the rank of a Loop that begins. After a load it returns one that keeps the Loop's old seniority.
	rankLoop(fresh owners.Rank) owners.Rank
	// rankMotion does the same for a motion of st. ofLoop is the rank of the idle loop around it, or else is fresh.
	rankMotion(st *strand, fresh, ofLoop owners.Rank) owners.Rank
}

// bookmark may be called only if st.saving is true.
func (st *strand) bookmark() bookmark { return st.extra.bookmark }

func (st *strand) setBookmark(b bookmark) { st.extras().bookmark, st.saving = b, b != nil }

// beginCountdown returns how long the instruction that st is beginning has to go.
func (st *strand) beginCountdown() int64 {
	if !st.saving {
		return st.wait.N()
	}
	return int64(st.bookmark().beginCountdown(time.Duration(st.wait.N())))
}

// countdownIsDue reports whether st must set a timer though no time is left, since the game was saved at its deadline.
// The branches beside and inside st then begin before it ends, so timers that are due together fire as they would have.
func (st *strand) countdownIsDue() bool { return st.saving && st.bookmark().countdownIsDue() }
