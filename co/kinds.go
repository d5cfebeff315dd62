package co

import "github.com/coframe/coframe/internal/instr"

// kinds says how to run each sort of instruction. core_kind.go explains the columns.
//
// A tween needs no kind, since it implements instr.Tween, and nor does what can be built of other instructions.
// Those need only the last of these steps, and a tween its methods in wait/tween/saved_motions.go. To add a kind:
//
//  1. In internal/instr, add a constant to kind.go, and an operation with Kind and Describe to waits.go or flow.go.
//     The operation of a level embeds Around, and describes what stands before its step, as in "Try(".
//     Add the constructor to package wait, where Over and Unscaled in time.go are short examples.
//  2. Add a file here with a type that is a waitKind, like wait_endoftick.go, or a levelKind, like level_unscaled.go.
//     Pauses, skips and NextTick all find a waiting strand through its waitList method, so they need no change.
//     A level's begin does nothing until pushLevel has returned true, and its exit undoes it, however the level ends.
//  3. Give it a row below. That does not compile until the type has every method, and the row every column.
//     Nearly every wait is a plainWait. A level is nothingToLose, seeThrough, entersInPause and runsInSkip, unless
//     it can end in several ways, gives further steps, changes something as it begins, or must stop in a skip.
//  4. Give the constructor a row in internal/pairs, whose tests fail until it has one.
//
// An operation is shared by all its runs, so it keeps no state. A wait may count in st.counted, which
// begins at 0. A level may put a value of its own in st.top.op, as ScaleDuring does.
var kinds = [instr.KindCount]kind{
	instr.KindAscended: aStep(new(ascendedStep)).uncounted(),
	instr.KindDo:       aStep(new(doStep)),
	instr.KindLazy:     aStep(new(lazyStep)),
	instr.KindFail:     aStep(new(failStep)),

	instr.NoKind:         aWait(new(noWait), nothingToLose, leftOut),
	instr.KindFrame:      aWait(new(frameWait), plainWait, onTape{waitedForFrames, oneFrame}),
	instr.KindFrames:     aWait(new(framesWait), plainWaitIfPositive, onTape{waitedForFrames, itsNumber}),
	instr.KindFrameDelta: aWait(new(frameDeltaWait), plainWait, onTape{waitedForFrames, oneFrame}),
	instr.KindBudget:     aWait(new(budgetWait), plainWait, onTape{waitedForFrames, oneFrame}).uncounted(),
	instr.KindEndOfTick:  aWait(new(endOfTickWait), plainWait, onTape{waitedForEndOfTick, noLength}),
	instr.KindTimer:      aWait(new(timerWait), plainWaitIfPositive, onTape{waitedForTime, itsTimer}),
	instr.KindSavedTimer: aWait(new(savedTimerWait), nothingToLose, onTape{waitedForTime, itsTimer}),
	instr.KindMotion:     aWait(new(motionWait), plainWait, onTape{waitedForMotion, itsTimer}),
	instr.KindCondition:  aWait(new(conditionWait), plainWait, onTape{waitedForCondition, noLength}),
	instr.KindRecv:       aWait(new(recvWait), plainWait, onTape{waitedForChannel, noLength}),
	instr.KindContext:    aWait(new(contextWait), plainWait, onTape{waitedForContext, noLength}),
	instr.KindJob:        aWait(new(jobWait), plainWait, onTape{waitedForJob, noLength}),
	instr.KindFired:      aWait(new(firedWait), plainWait, onTape{waitedForFire, noLength}),
	instr.KindDone:       aWait(new(doneWait), plainWait, onTape{waitedForTask, noLength}),
	instr.KindIdle:       aWait(new(idleWait), plainWait, onTape{waitedForGroup, noLength}),
	instr.KindWakeable:   aWait(new(wakeableWait), plainWait, leftOut),
	instr.KindAll:        aWait(new(forkWait), nothingToLose, leftOut),
	instr.KindRace:       aWait(new(forkWait), nothingToLose, leftOut),
	instr.KindTimeout:    aWait(new(timeoutWait), nothingToLose, onTape{waitedForTimeout, itsTimer}),
	instr.KindSkippable:  aWait(new(forkWait), nothingToLose, leftOut),
	instr.KindSkipOver:   aWait(new(skipOverWait), nothingToLose, leftOut),

	instr.KindFor:           aLevel(new(seqLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindMachine:       aLevel(new(machineLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindProgram:       aLevel(new(programLevel), nothingToLose, seeThrough, heldByPause, runsInSkip),
	instr.KindCustom:        aLevel(new(customLevel), plainWait, opaque, heldByPause, runsInSkip),
	instr.KindSequence:      aLevel(new(sequenceLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindRepeat:        aLevel(new(repeatLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindTry:           aLevel(new(tryLevel), choice, opaque, heldByPause, runsInSkip),
	instr.KindUnscaled:      aLevel(new(unscaledLevel), nothingToLose, seeThrough, heldByPause, runsInSkip),
	instr.KindNamed:         aLevel(new(namedLevel), nothingToLose, seeThrough, entersInPause, runsInSkip),
	instr.KindUnlessSkipped: aLevel(new(unlessSkippedLevel), choice, opaque, heldByPause, cutIfSkipped),
	instr.KindTrigger:       aLevel(new(triggerLevel), nothingToLose, opaque, entersInPause, cutByAnySkip),
	instr.KindPauseDuring:   aLevel(new(pauseDuringLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindScaleDuring:   aLevel(new(scaleDuringLevel), nothingToLose, opaque, heldByPause, runsInSkip),
	instr.KindSavedRun:      aLevel(new(savedRunLevel), plainWait, opaque, heldByPause, runsInSkip),
	instr.KindSavedStep:     aLevel(new(savedStepLevel), nothingToLose, seeThrough, heldByPause, runsInSkip),
	instr.KindSavedTurns:    aLevel(new(savedTurnsLevel), nothingToLose, opaque, heldByPause, runsInSkip),
}
