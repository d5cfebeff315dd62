package wait

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// All runs the branches side by side, and is over when each is. They begin in argument order.
// If one fails, the others are stopped. With none it does not wait.
func All(branches ...Instruction) Instruction {
	if len(branches) == 2 {
		return instruction(&instr.Both{instr.Instruction(branches[0]), instr.Instruction(branches[1])}, 0)
	}
	return instruction(&instr.Many{Call: "All", Ending: instr.KindAll, Steps: copyOf(branches)}, 0)
}

// Race runs the branches side by side until the first ends. They begin in argument order, so one that ends at
// once keeps the later ones from beginning. The losers are stopped, last first, and have cleaned up before the
// task goes on. A Race of nothing panics.
//
// If the winner is itself a timer or a tween, each tween that loses is first moved to
// that instant. After any other winner, a tween that loses stays where the last frame left it.
func Race(branches ...Instruction) Instruction {
	if len(branches) == 2 {
		return instruction(&instr.Either{instr.Instruction(branches[0]), instr.Instruction(branches[1])}, 0)
	}
	return race("Race", nil, branches)
}

// Select is [Race], and stores the index of the branch that won. It stores nothing if it fails or is stopped.
func Select(winner *int, branches ...Instruction) Instruction {
	return race("Select", winner, branches)
}

func race(call string, winner *int, branches []Instruction) Instruction {
	if len(branches) == 0 {
		panic("wait." + call + ": no branches, so none could win: pass at least one")
	}
	return instruction(&instr.Many{Call: call, Ending: instr.KindRace, Steps: copyOf(branches), Winner: winner}, 0)
}

// Timeout runs step for at most d of the task's time, and stores whether it had to stop it. That is not a failure.
// A tween that it stops is first moved to that instant, so 250 ms of a one-second tween is a quarter at any frame rate.
//
// A step that ends on a timer at the very instant that d is up has made it in time, so two waits of 500 ms fit in a
// second. So has an inner Timeout. A frame wait, a condition or a goroutine that would end in the tick that reaches d
// is too late, since timers come first in a tick. With d of 0 or less, step runs to its first real wait.
func Timeout(timedOut *bool, d time.Duration, step Instruction) Instruction {
	return instruction(&instr.Timeout{Step: [1]instr.Instruction{instr.Instruction(step)}, TimedOut: timedOut}, int64(d))
}
