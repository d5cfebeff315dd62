package co

import "github.com/coframe/coframe/internal/instr"

// A fingerprint sums up what the tasks have done, so that a tape can tell where a replay first differs.
//
// Tapes store it, so all in this file is part of their format. It takes in only what a user has written and
// can see. How a clip is cut into motions, and how forks and pauses are kept, may change from release to release.
type fingerprint uint64

// An activity is one thing that a fingerprint takes in. The numbers must never change.
type activity uint64

const (
	waitedForFrames    activity = 1
	waitedForEndOfTick activity = 2
	waitedForTime      activity = 3
	waitedForMotion    activity = 4
	waitedForTimeout   activity = 5
	waitedForCondition activity = 6
	waitedForChannel   activity = 7
	waitedForContext   activity = 8
	waitedForJob       activity = 9
	waitedForFire      activity = 10
	waitedForTask      activity = 11
	waitedForGroup     activity = 12
	beganProgram       activity = 13
	finishedTask       activity = 14
	stoppedTask        activity = 15
	failedTask         activity = 16
	waitedForPush      activity = 17
)

// addWait takes in the wait that st has just begun.
func (f *fingerprint) addWait(st *strand) {
	row := kinds[st.waitKind].onTape
	if row == leftOut || st.topKind == instr.KindProgram {
		return
	}
	var length int64
	switch row.length {
	case oneFrame:
		length = 1
	case itsNumber:
		length = st.wait.N()
	case itsTimer:
		if st.timer.Clock() != nil { // Forever sets none
			length = int64(st.timer.ExactlyLeft())
		}
	}
	if row.activity == waitedForFire && (firedWait{}).op(st).sort() == aQueue {
		row.activity = waitedForPush
	}
	f.add(st.task, row.activity, length)
}

// addProgram takes in a clip's play or the like, which is one wait to the user.
func (f *fingerprint) addProgram(st *strand) { f.add(st.task, beganProgram, 0) }

func (f *fingerprint) addEnd(t *Task) {
	switch {
	case t.extra != nil && t.extra.failure != nil:
		f.add(t, failedTask, 0)
	case t.stopped:
		f.add(t, stoppedTask, 0)
	default:
		f.add(t, finishedTask, 0)
	}
}

func (f *fingerprint) add(t *Task, what activity, length int64) {
	*f = f.mixed(t.id<<8 | uint64(what)).mixed(uint64(length))
}

// mixed multiplies by 2⁶⁴ ÷ the golden ratio, which carries each bit upward, and folds the upper half down again.
func (f fingerprint) mixed(word uint64) fingerprint {
	f = (f ^ fingerprint(word)) * 0x9e3779b97f4a7c15
	return f ^ f>>32
}

// sum returns the top 24 bits. A difference that they miss in one tick shows in the next.
func (f fingerprint) sum() uint32 { return uint32(f >> 40) }
