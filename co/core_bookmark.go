package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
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
	// followCountdown is given that timer once it is set, and nil just before it is cancelled.
	followCountdown(t *timer)
	// endCountdown forgets it, if there is one.
	endCountdown()
}

// bookmark needs st.saving.
func (st *strand) bookmark() bookmark { return st.extra.bookmark }

func (st *strand) setBookmark(b bookmark) { st.extras().bookmark, st.saving = b, b != nil }

// beginCountdown returns how long the instruction that st is beginning has to go.
func (st *strand) beginCountdown() int64 {
	if !st.saving {
		return st.wait.N()
	}
	return int64(st.bookmark().beginCountdown(time.Duration(st.wait.N())))
}

// runCountdown is called once the timer of a countdown is set, if it needs one.
func (st *strand) runCountdown() {
	if st.saving && st.timer.Clock() != nil {
		st.bookmark().followCountdown(&st.timer)
	}
}

// freezeCountdown is called as its wait ends.
func (st *strand) freezeCountdown() {
	if st.saving {
		st.bookmark().followCountdown(nil)
	}
}
