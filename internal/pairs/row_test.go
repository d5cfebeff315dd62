package pairs_test

import (
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// length is how long a row should last, where it has the choice. It ends between two frames at every rate that is tried.
const length = 310 * time.Millisecond

// An ending says what ends a row.
type ending string

const (
	atOnce     ending = "at once"
	timer      ending = "at a deadline of its own, as a timer or a tween does"
	tremor     ending = "as a timer, and takes back what it wrote when it is cut short"
	lastTimer  ending = "with the last timer inside it, but is not itself one"
	tickCount  ending = "after a number of ticks"
	lastStage  ending = "in the last stage of a tick"
	poll       ending = "in the tick that finds it over"
	wakeUp     ending = "at the instant that another task wakes it"
	realWork   ending = "when a goroutine returns"
	neverAlone ending = "only when it is stopped"
)

// A saving says what a row is to a saved script.
type saving string

const (
	noWait    saving = "no wait, so a step may follow it"
	plainWait saving = "a wait that a load comes to again, so no step may follow it"
	savedStep saving = "a step, which goes on after a load or is left out"
	effect    saving = "no wait, but an effect that a load would repeat, so no wait or step may follow it"
	unsavable saving = "an effect and then a wait, which no saved script may hold"

	// These are for wrappers, which may also be a savedStep.
	noChoice  saving = "whatever its step is"
	choice    saving = "an outcome that a load cannot know, so no step may follow it"
	ownScript saving = "a script of its own, and a plain wait to the one around it"
)

// A racing says what a wrapper around a timer is when it wins a race.
type racing string

const (
	// isItsStep is right for a new wrapper, even one with an effect to undo as it ends.
	isItsStep racing = "a timer, so the losing tweens are brought to that instant"
	// hasOwnEnd is only for a coroutine, a fork, or what runs more steps afterwards. haveTheirOwnEnd lists them.
	hasOwnEnd racing = "no timer, so the losing tweens stay as of the last frame"
)

// A skipping says what a skip does to a row.
type skipping string

const (
	playsInSkips   skipping = "plays it to its end"
	leftOutOfSkips skipping = "stops it"
)

// A row is one use of a public instruction, and what the contract of that instruction says about it.
// The matrix checks each of those claims both ways, so a wrong one fails too.
type row struct {
	// name is that of the function, as in "wait.Frames" or "co.Group.UntilIdle". After a space it may say which use this is.
	name     string
	ending   ending
	saving   saving
	skipping skipping
	build    func(*world) wait.Instruction
	wrapping *wrapping // nil for a leaf
	// resumes says that the row goes on after a load as a step's first wait. See resumeAsAFirstWait.
	resumes bool
}

type wrapping struct {
	racing racing
	saving saving
	wrap   wrap
}

// A wrap puts something around a step.
type wrap = func(w *world, step wait.Instruction) wait.Instruction

// leaf returns the row of an instruction that holds no other. build may move and store into the world's game, note
// what happens, and arrange to be woken with later. A row that is a savedStep must keep all its state in the game.
func leaf(name string, e ending, s saving, build func(*world) wait.Instruction) row {
	function, _, _ := strings.Cut(name, " ")
	return row{name: name, ending: e, saving: s, skipping: playsInSkips, build: build, resumes: slices.Contains(resumeAsAFirstWait, function)}
}

// wrapper returns the row of an instruction that holds another. f must play step once, at once, and end when that does.
// The matrix puts it around every other row, and plays it around a tween under every circumstance.
func wrapper(name string, r racing, s saving, k skipping, f wrap) row {
	around := row{name: name, skipping: k, wrapping: &wrapping{r, s, f}}
	return around.around(leaf("tween.To", timer, plainWait, glide))
}

func glide(w *world) wait.Instruction { return tween.To(&w.X, 100, length, nil) }

// around returns the row of r, which is a wrapper, with inner as its step. inner must be a plainWait.
func (r row) around(inner row) row {
	r.ending, r.saving, r.resumes = inner.ending, plainWait, inner.resumes
	if r.wrapping.racing == hasOwnEnd && inner.ending == timer {
		r.ending = lastTimer
	}
	if r.wrapping.saving == savedStep {
		r.saving = stepOfPlainWait
	}
	wrap := r.wrapping.wrap
	r.build = func(w *world) wait.Instruction { return wrap(w, inner.build(w)) }
	return r
}

// stepOfPlainWait is what around derives for a step that holds a plain wait.
const stepOfPlainWait saving = "a step, which begins again after a load or is left out"

// isTimed reports whether the row's times, and its values at a given time, are the same at any frame rate.
func (r row) isTimed() bool {
	switch r.ending {
	case tickCount, lastStage, poll, realWork:
		return false
	}
	return true
}
