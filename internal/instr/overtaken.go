package instr

// An Overtakable is a Program that a later motion can overtake. It is asked once, when its Next has returned false.
type Overtakable interface{ Overtaken() bool }

// GoesOnWhenOvertaken reports whether a level decides for itself what follows a wait inside it, as a coroutine or a loop
// does. No Do is dropped for an overtaken wait inside such a level.
func GoesOnWhenOvertaken(level Kind) bool {
	switch level {
	case KindFor, KindMachine, KindRepeat, KindSavedRun, KindSavedTurns:
		return true
	}
	return false
}

// StepsLeft returns the steps that a level has yet to begin, given its operation and its number. Only a Sequence has any.
func StepsLeft(level Instruction) []Instruction {
	if sequence, ok := level.Op().(*Sequence); ok {
		return sequence.Steps[len(sequence.Steps)-int(level.N()):]
	}
	return nil
}

// CountDos returns the number of Dos in the steps. It returns false if the steps do anything else.
func CountDos(steps ...Instruction) (dos int, onlyDos bool) {
	for _, step := range steps {
		inside, ok := 0, false
		switch op := step.Op().(type) {
		case Do:
			inside, ok = 1, true
		case *Sequence:
			inside, ok = CountDos(StepsLeft(step)...)
		case *Named, *Unscaled, *UnlessSkipped:
			inside, ok = CountDos(op.(Wrapper).Inner())
		}
		if !ok {
			return 0, false
		}
		dos += inside
	}
	return dos, true
}

// KeepsLoopIdle reports whether an instruction is only a motion, a timer, a frame, or a way to arrange others.
// Any other wait lets a Loop react to the game, and so does the user's own coroutine or machine.
func KeepsLoopIdle(kind Kind) bool {
	switch kind {
	case KindCondition, KindRecv, KindContext, KindJob, KindFired, KindDone, KindIdle, KindCustom, KindFor, KindMachine:
		return false
	}
	return true
}
