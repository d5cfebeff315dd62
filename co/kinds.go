package co

import "github.com/coframe/coframe/internal/instr"

// kinds says how to run each sort of instruction. core_kind.go explains the columns.
var kinds = [instr.KindCount]kind{
	instr.KindAscended: aStep(new(ascendedStep)).uncounted(),
	instr.KindDo:       aStep(new(doStep)),
	instr.KindLazy:     aStep(new(lazyStep)),
	instr.KindFail:     aStep(new(failStep)),

	instr.NoKind:         aWait(new(noWait), nothingToLose),
	instr.KindFrame:      aWait(new(frameWait), plainWait),
	instr.KindFrames:     aWait(new(framesWait), plainWaitIfPositive),
	instr.KindFrameDelta: aWait(new(frameDeltaWait), plainWait),
	instr.KindBudget:     aWait(new(budgetWait), plainWait).uncounted(),
	instr.KindEndOfTick:  aWait(new(endOfTickWait), plainWait),
	instr.KindTimer:      aWait(new(timerWait), plainWaitIfPositive),
	instr.KindSavedTimer: aWait(new(savedTimerWait), nothingToLose),
	instr.KindMotion:     aWait(new(motionWait), plainWait),
	instr.KindCondition:  aWait(new(conditionWait), plainWait),
	instr.KindRecv:       aWait(new(recvWait), plainWait),
	instr.KindContext:    aWait(new(contextWait), plainWait),
	instr.KindJob:        aWait(new(jobWait), plainWait),
	instr.KindFired:      aWait(new(firedWait), plainWait),
	instr.KindDone:       aWait(new(doneWait), plainWait),
	instr.KindIdle:       aWait(new(idleWait), plainWait),
	instr.KindAll:        aWait(new(forkWait), nothingToLose),
	instr.KindRace:       aWait(new(forkWait), nothingToLose),
	instr.KindTimeout:    aWait(new(timeoutWait), nothingToLose),
	instr.KindSkippable:  aWait(new(forkWait), nothingToLose),
	instr.KindSkipOver:   aWait(new(skipOverWait), nothingToLose),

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
}
