package instr

// A Kind tells the scheduler how to run an Op. Package co has one file for each, or for a few that are alike.
type Kind uint8

// The kinds of step, which take no time.
const (
	NoKind Kind = iota
	KindNothing
	KindAscended
	KindDo
	KindLazy
	KindFail

	// The kinds of wait.
	KindFrame
	KindFrames
	KindFrameDelta
	KindBudget
	KindEndOfTick
	KindTimer
	KindSavedTimer
	KindMotion
	KindCondition
	KindCustom
	KindRecv
	KindContext
	KindJob
	KindFired
	KindDone
	KindIdle
	KindAll
	KindRace
	KindTimeout

	// The kinds of level, which give their strand further instructions.
	KindFor
	KindMachine
	KindProgram
	KindSequence
	KindRepeat
	KindTry
	KindUnscaled
	KindNamed
	KindUnlessSkipped
	KindPauseDuring
	KindScaleDuring
	KindSavedRun
	KindSavedStep
)
