package co

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/stacks"
)

// goroutinesOfCall picks the goroutines of a stalled call from all those of the process. The stuck one runs the code
// that does not return. The waiting ones have handed the call on to it, and show how it was reached.
// Several goroutines are returned as stuck only if Go's stacks do not show which of them belongs to the call.
func (w *watchdog) goroutinesOfCall(seen snapshot, all []stacks.Goroutine) (stuck, waiting []stacks.Goroutine) {
	// Most goroutines of the call show a pointer to the scheduler, or to one of its workers, as an argument.
	scheduler := fmt.Sprintf("%p", w.scheduler)
	for _, g := range all {
		runsWorker := func(w *worker) bool { return g.CallsWith(instr.InWorkers, w.Mark()) }
		switch {
		case !g.CallsWith(runsUserCode, scheduler) && !slices.ContainsFunc(seen.workers, runsWorker):
		case hasHandedOn(g):
			waiting = append(waiting, g)
		default:
			stuck = append(stuck, g)
		}
	}
	if stuck == nil {
		stuck = inferStuck(waiting, all)
	}
	return stuck, waiting
}

// inferStuck finds the stuck goroutine when its stack shows no pointer to the scheduler. That happens in two ways.
// The call may have gone into an iter.Pull or into another scheduler, whose code runs on a goroutine of its own.
// Or the stack may be so deep that Go has left out the scheduler's part of it.
func inferStuck(waiting, all []stacks.Goroutine) []stacks.Goroutine {
	byID := map[string]stacks.Goroutine{}
	var suspects []stacks.Goroutine
	for _, g := range all {
		byID[g.ID()] = g
		// A waiting goroutine waits for a helper. So any other deep stack is a suspect only if there is no waiting one.
		if !hasHandedOn(g) && (isHelper(g) || waiting == nil && g.IsAbridged()) {
			suspects = append(suspects, g)
		}
	}
	madeByTheCall := func(g stacks.Goroutine) bool {
		for isHelper(g) {
			_, creator := g.Creator()
			if g = byID[creator]; slices.Contains(waiting, g) {
				return true
			}
		}
		return false
	}
	showsNoScheduler := func(g stacks.Goroutine) bool { return !g.Calls(runsUserCode) && !g.Calls(instr.InWorkers) }
	for _, isLikely := range []func(stacks.Goroutine) bool{madeByTheCall, showsNoScheduler} {
		if slices.ContainsFunc(suspects, isLikely) {
			return slices.DeleteFunc(suspects, func(g stacks.Goroutine) bool { return !isLikely(g) })
		}
	}
	return suspects
}

// isHelper reports whether a goroutine runs only while another waits for it.
// That is true of the goroutine of an iter.Pull, and of the one to which a scheduler hands a call over.
func isHelper(g stacks.Goroutine) bool {
	function, _ := g.Creator()
	return strings.HasPrefix(function, "iter.Pull") || instr.InWorkers(function)
}

// hasHandedOn reports whether a goroutine is parked at a switch of an iter.Pull, or at a scheduler's hand-over.
func hasHandedOn(g stacks.Goroutine) bool {
	return strings.HasPrefix(g.State(), "coroutine") || instr.InWorkers(g.Innermost())
}

// runsUserCode reports whether a function is one of the methods under which a scheduler calls its user's code.
// Each of them must still use its receiver after that call, or a stack would not show the receiver.
func runsUserCode(function string) bool {
	return slices.Contains([]string{
		stacks.NameOf((*Scheduler).within),
		stacks.NameOf((*Scheduler).driveWith),
		stacks.NameOf((*Scheduler).work),
		stacks.NameOf((*Scheduler).completeClose),
		stacks.NameOf((*Scheduler).tickOnTape),
		stacks.NameOf((*Scheduler).watchInput),
	}, function)
}
