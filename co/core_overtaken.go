package co

import "github.com/coframe/coframe/internal/instr"

// A motion is overtaken when a later motion has sent its variables somewhere else. It still waits out its time.
// The Dos that would then end its task assume that it arrived, as in Sequence(fadeOut, Do(hide)), so they are dropped.

// A lastWait says how a strand's latest wait ended. A fork reads it from each branch that ends.
type lastWait uint8

// The outcome of an All is the highest of its branches'.
const (
	hasNotWaited lastWait = iota
	wasOvertaken
	endedNormally
)

// endOvertaken is called for the running strand when its wait has ended overtaken.
func (s *Scheduler) endOvertaken(st *strand) {
	for _, l := range st.levelsOutward() {
		if instr.GoesOnWhenOvertaken(l.op.Kind()) {
			return
		}
	}
	st.lastWait = wasOvertaken
	if st.parent == nil && st.fate == live && st.hasOnlyDosLeft() {
		s.markTask(st.task)
	}
}

// hasOnlyDosLeft is false if nothing at all is left, so that a task which loses no step ends with no error.
func (st *strand) hasOnlyDosLeft() bool {
	left := 0
	for _, l := range st.levelsOutward() {
		dos, onlyDos := instr.CountDos(instr.StepsLeft(l.instruction())...)
		if !onlyDos {
			return false
		}
		left += dos
	}
	return left > 0
}
