package pairs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A new instruction is expected to be ordinary. It joins one of these lists only for the reason that the list gives.
var (
	// haveTheirOwnEnd are the wrappers that a race does not see through.
	haveTheirOwnEnd = []string{
		"wait.For", "wait.ForMachine", "co.Call", // coroutines
		"wait.All", "wait.Race", "wait.Select", "wait.Timeout", "tween.Stagger", // forks
		"wait.Sequence", "wait.Repeat", // which may run more steps
		// These were released so, and are no model for another.
		"wait.Try", "wait.UnlessSkipped", "save.Run", "co.Group.PauseDuring", "co.Group.ScaleDuring", "co.Scheduler.ScaleDuring",
	}
	// areChoices can end though their step has not, so a load cannot know how they ended.
	areChoices = []string{"wait.Race", "wait.Select", "wait.Timeout", "wait.Try", "wait.UnlessSkipped"}

	// holdAPausedTask are the kinds whose beginning calls the user's code, looks at something, or has an effect.
	holdAPausedTask = []instr.Kind{
		instr.KindLazy, instr.KindBudget, instr.KindMotion, instr.KindCondition, instr.KindCustom, instr.KindRecv,
		instr.KindContext, instr.KindJob, instr.KindDone, instr.KindIdle, instr.KindFor, instr.KindMachine,
		instr.KindPauseDuring, instr.KindScaleDuring, instr.KindUnlessSkipped, instr.KindSavedRun, instr.KindSavedStep,
		instr.KindAll, instr.KindRace, instr.KindTimeout, instr.KindSkippable, // which begin branches
		instr.KindSequence, instr.KindRepeat, instr.KindTry, instr.KindUnscaled, // which were released so
	}

	// areWhatTheyWaitFor have the signal, the task or the group itself as their operation.
	areWhatTheyWaitFor = []instr.Kind{instr.KindFired, instr.KindDone, instr.KindIdle}
	// shareTheUsersState were given something that a run uses up: a Waiter, a Machine, a value, a playhead or a record.
	shareTheUsersState = []string{
		"wait.Custom", "wait.ForMachine", "co.Queue.Pop", "tween.Clip.Forward", "tween.Clip.Backward",
		"save.Run", "save.If", "save.While", "save.Clip",
	}
	// describedAsAnother are other ways to say an instruction.
	describedAsAnother = []string{"wait.Seconds", "save.Timer"}
)

func TestAWrapperIsItsStepUnlessItIsListed(t *testing.T) {
	for _, r := range wrappers() {
		assert.Equal(t, slices.Contains(haveTheirOwnEnd, r.function()), r.wrapping.racing == hasOwnEnd, "%s: see haveTheirOwnEnd", r.name)
		assert.Equal(t, slices.Contains(areChoices, r.function()), r.wrapping.saving == choice, "%s: see areChoices", r.name)
		assert.Equal(t, r.function() == "save.Run", r.wrapping.saving == ownScript, "%s: only a Run has a script", r.name)
	}
}

func TestWhatHoldsAStepHasAWrappersRow(t *testing.T) {
	var wrapping []instr.Kind
	for _, r := range wrappers() {
		wrapping = append(wrapping, kindOf(r.wrapping.wrap(newWorld(t, plainRate), wait.Frame())))
	}
	for _, r := range allRows() {
		step := r.build(newWorld(t, plainRate))
		if _, wraps := instr.Instruction(step).Op().(instr.Wrapper); wraps {
			assert.Contains(t, wrapping, kindOf(step), "%s holds a step, so make its row with wrapper, and not with leaf", r.name)
		}
	}
}
