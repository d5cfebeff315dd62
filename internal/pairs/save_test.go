package pairs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

// A script must load as it plays, or else fail in its first play.

// resumeAsAFirstWait are the plain waits that go on after a load, if they are their step's first. The others begin again.
var resumeAsAFirstWait = []string{
	"tween.To", "tween.FromTo", "tween.Yoyo", "tween.Value", "tween.Color", "tween.Move", "tween.Turn", "tween.Toward",
	"tween.Along", "tween.Chase", "tween.Shake", "tween.Spring.To", "tween.Stagger",
}

// run makes the row the whole of a saved script.
func run(w *world, step wait.Instruction) wait.Instruction { return save.Run(&w.Progress, step) }

func asStep(_ *world, step wait.Instruction) wait.Instruction { return save.Step("row", step) }

func thenPay(w *world, step wait.Instruction) wait.Instruction {
	return wait.Sequence(step, save.Step("reward", wait.Do(w.say("rewarded"))))
}

// refusal is in the error of every script that would load wrongly.
const refusal = "wrap it in a save.Step"

func requireRefused(t *testing.T, refused bool, w *world) {
	t.Helper()
	if err := w.failure(); refused {
		require.ErrorContains(t, err, refusal, "this script would load wrongly, so it must fail in its first play")
	} else {
		require.NoError(t, err)
	}
}

func (circumstances) FollowedByAStep(t *testing.T, r row) {
	if r.saving == noWait || r.saving == effect {
		require.Equal(t, atOnce, r.ending, "what takes time is a wait")
	}
	if r.ending != neverAlone {
		refused := r.saving == plainWait || r.saving == effect || r.saving == unsavable
		requireRefused(t, refused, newWorld(t, plainRate).begin(r, thenPay, run))
	}
}

// AfterADo requires that a row which waits, or is a step, may not follow a Do.
func (circumstances) AfterADo(t *testing.T, r row) {
	afterDo := func(_ *world, step wait.Instruction) wait.Instruction { return wait.Sequence(wait.Do(func() {}), step) }
	requireRefused(t, r.saving != noWait && r.saving != effect, newWorld(t, plainRate).begin(r, afterDo, asStep, run))
}

// AsAStepsSecondWait requires that only what a load would leave displaced is refused there.
func (circumstances) AsAStepsSecondWait(t *testing.T, r row) {
	if r.saving != plainWait || r.wrapping != nil {
		return
	}
	second := func(_ *world, step wait.Instruction) wait.Instruction { return wait.Sequence(wait.Duration(1), step) }
	displaces := strings.Contains(r.name, "tween.Yoyo") || strings.Contains(r.name, "tween.Shake")
	requireRefused(t, displaces, newWorld(t, plainRate).begin(r, second, asStep, run))
}

func (circumstances) AfterAChoiceThatHoldsAStep(t *testing.T, r row) {
	afterChoice := func(_ *world, step wait.Instruction) wait.Instruction {
		return wait.Sequence(wait.Try(nil, save.Step("held", wait.Sequence())), step)
	}
	requireRefused(t, r.saving != noWait && r.saving != effect, newWorld(t, plainRate).begin(r, afterChoice, run))
}

func (circumstances) AroundAStep(t *testing.T, r row) {
	if r.wrapping == nil {
		return
	}
	role := r.wrapping.saving
	require.Contains(t, []saving{noChoice, choice, savedStep, ownScript}, role)
	rest := r.around(leaf("", timer, plainWait, func(*world) wait.Instruction { return save.Timer("rest", length) }))
	inAll := func(_ *world, step wait.Instruction) wait.Instruction { return wait.All(step) }
	requireRefused(t, role == choice || role == ownScript, newWorld(t, plainRate).begin(rest, thenPay, run))
	requireRefused(t, role == choice, newWorld(t, plainRate).begin(rest, inAll, run))

	rest.saving = savedStep
	circumstances{}.SavedAndLoaded(t, rest)
}

func (circumstances) SavedAndLoaded(t *testing.T, r row) {
	script := []wrap{asStep, thenPay, run}
	if r.saving == unsavable {
		requireRefused(t, true, newWorld(t, plainRate).begin(r, script...))
		return
	}
	rewarded := plainPlay(t, row{build: func(w *world) wait.Instruction { return thenPay(w, r.build(w)) }})
	requireStory(t, rewarded, newWorld(t, plainRate).begin(r, script...).finish(), "with no load")

	for _, frame := range rewarded.moments() {
		before := newWorld(t, plainRate).begin(r, script...).frames(frame)
		saved := before.save()
		after := newWorld(t, plainRate).beginFrom(saved, r, script...)
		if r.saving == savedStep || r.resumes {
			requireGoesOn(t, rewarded, before, after)
		} else {
			again := newWorld(t, plainRate).beginFrom(saved, r, thenPay)
			requireStory(t, again.finish(), after.finish(), "it must begin again, from the game of frame", frame)
		}
		requireStory(t, rewarded, before.finish(), "after it was saved")
	}
}

// requireGoesOn requires that the stories before and after a load make up that of plain play.
func requireGoesOn(t *testing.T, plain, before, after *world) {
	t.Helper()
	after.frames(plain.frame() - before.frame())
	requireLooks(t, plain.looks[before.frame():], after.looks, "loaded in frame", before.frame())
	require.Equal(t, plain.texts(), slices.Concat(before.texts(), after.texts()), "loaded in frame %d", before.frame())
	for i, n := range after.notes {
		require.InDelta(t, plain.notes[len(before.notes)+i].At, before.now()+n.At, 1, "the time of %q", n.Text)
	}
}

func (circumstances) LoadedAfterItsEnd(t *testing.T, r row) {
	if r.ending == neverAlone || r.saving == unsavable {
		return
	}
	thenRest := func(_ *world, step wait.Instruction) wait.Instruction {
		return wait.Sequence(step, save.Timer("afterwards", 2*horizon))
	}
	scripts := [][]wrap{{asStep, thenRest, run}}
	if r.saving == savedStep || r.saving == stepOfPlainWait {
		scripts = append(scripts, []wrap{thenRest, run})
	}
	for _, script := range scripts {
		before := newWorld(t, plainRate).begin(r, script...).frames(plainPlay(t, r).frame())
		after := newWorld(t, plainRate).beginFrom(before.save(), r, script...).frames(pausedFrames)
		require.Empty(t, after.notes)
		require.Equal(t, slices.Repeat([]look{before.look()}, pausedFrames+1), after.looks)
		require.Contains(t, after.dump(), `"afterwards"`)
	}
}

// AsAStepThatStopsItsTask is for the wrappers that promise to change nothing of what a save does.
func (circumstances) AsAStepThatStopsItsTask(t *testing.T, r row) {
	if r.name != "wait.Named" && r.name != "wait.Unscaled" {
		return
	}
	pay := r.around(leaf("", atOnce, noWait, func(w *world) wait.Instruction {
		return wait.Do(func() {
			w.Result++
			w.stage.StopAll()
		})
	}))
	before := newWorld(t, plainRate).begin(pay, asStep, run)
	require.Equal(t, 1, newWorld(t, plainRate).beginFrom(before.save(), pay, asStep, run).Result, "payments")
}
