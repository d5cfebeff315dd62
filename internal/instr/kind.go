package instr

// A Kind tells the scheduler how to run an Op. Each has a row in the table of co/kinds.go.
type Kind uint8

// The kinds of step, which take no time.
const (
	NoKind Kind = iota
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
	KindRecv
	KindContext
	KindJob
	KindFired
	KindDone
	KindIdle
	KindAll
	KindRace
	KindTimeout
	KindSkippable
	KindWakeable
	KindSkipOver

	// The kinds of level, which give their strand further instructions.
	KindFor
	KindMachine
	KindProgram
	KindCustom
	KindSequence
	KindRepeat
	KindTry
	KindUnscaled
	KindNamed
	KindUnlessSkipped
	KindTrigger
	KindPauseDuring
	KindScaleDuring
	KindSavedRun
	KindSavedStep
	KindSavedTurns

	// KindCount is the number of kinds.
	KindCount
)
