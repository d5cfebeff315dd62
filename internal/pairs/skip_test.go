package pairs_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// A skip must end as play does, while the rest of the world stands still.

// toHorizon is the limit with which a skip from now goes as far as plain play.
func (w *world) toHorizon() time.Duration { return horizon - w.now() }

// requireSkipped compares w with plain play, once w has been skipped from the given frame.
func requireSkipped(t *testing.T, r row, plain, w *world, frame int) {
	t.Helper()
	if r.skipping == leftOutOfSkips {
		require.True(t, w.task.Done())
		require.NoError(t, w.task.Err())
		return
	}
	if r.ending == realWork {
		require.False(t, w.task.Done(), "a skip passes no time over real work")
		w.finish()
	}
	require.Equal(t, plain.texts(), w.texts(), "skipped in frame %d", frame)
	requireLook(t, plain.last(), w.look(), "skipped in frame %d", frame)
}

// requireSkippedOnTime is requireSkipped for a skip that moves the story's clock.
func requireSkippedOnTime(t *testing.T, r row, plain, w *world, frame int) {
	t.Helper()
	requireSkipped(t, r, plain, w, frame)
	if r.skipping == playsInSkips {
		require.Equal(t, plain.notes, w.notes, "skipped in frame %d", frame)
	}
}

func (circumstances) SkippedWithItsGroup(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, frame := range plain.moments() {
		w := newWorld(t, plainRate).begin(r).frames(frame)
		outside, told := w.s.Now(), len(w.notes)
		w.stage.Skip(w.toHorizon())
		require.Equal(t, len(w.notes)-told, w.muted)
		require.False(t, w.s.Skipping())
		require.Equal(t, outside, w.s.Now())
		require.EqualValues(t, frame, w.s.Frame())
		requireSkippedOnTime(t, r, plain, w, frame)
	}
}

func (circumstances) SkippedFromAPauseMenu(t *testing.T, r row) {
	if r.ending == realWork { // its ordinary ticks obey the pause
		return
	}
	plain := plainPlay(t, r)
	for _, frame := range plain.moments() {
		w := newWorld(t, plainRate).begin(r).frames(frame)
		w.stage.Pause()
		w.idle(2)
		w.s.Post(func() { w.stage.Skip(w.toHorizon()) })
		w.idle(1)
		requireSkippedOnTime(t, r, plain, w, frame)
	}
}

func (circumstances) SkippedFromATimer(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, frame := range plain.moments() {
		if frame == 0 {
			continue
		}
		w := newWorld(t, plainRate).begin(r).frames(frame - 1)
		limit := horizon - time.Duration(frame)*time.Second/plainRate // it runs as the tick ends
		w.s.Play(wait.Sequence(wait.Duration(time.Millisecond), wait.Do(func() { w.stage.Skip(limit) })))
		requireSkippedOnTime(t, r, plain, w.frames(1), frame)
	}
}

// SkippedAlone leaves the helpers behind, so it is for the rows that need none.
func (circumstances) SkippedAlone(t *testing.T, r row) {
	plain := plainPlay(t, r)
	if plain.needsHelp() {
		return
	}
	for _, frame := range plain.moments() {
		for _, around := range []wrap{bare, unscaled} {
			for _, scale := range []float64{1, 0} {
				w := newWorld(t, plainRate).begin(r, around).frames(frame)
				w.stage.SetScale(scale)
				w.task.Skip(w.toHorizon())
				requireSkipped(t, r, plain, w, frame)
			}
		}
	}
}

func skippableBy(trigger wait.Instruction) wrap {
	return func(_ *world, step wait.Instruction) wait.Instruction {
		return wait.Skippable(time.Hour, trigger, step)
	}
}

// SkippedByATrigger requires that the skip ends with the row, and that what follows takes its ordinary time.
func (circumstances) SkippedByATrigger(t *testing.T, r row) {
	plain := plainPlay(t, r)
	if plain.needsHelp() || r.ending == neverAlone {
		return
	}
	const after = 6 // frames
	thenRest := func(w *world, step wait.Instruction) wait.Instruction {
		rest := wait.UnlessSkipped(wait.Duration(after * time.Second / plainRate))
		return wait.Sequence(step, wait.Do(w.say(theEnd)), rest)
	}
	for _, frame := range plain.moments() {
		for how, press := range map[string]func(*world, *co.Signal){
			"between ticks": func(w *world, key *co.Signal) { w.frames(frame); key.Fire() },
			"from a post":   func(w *world, key *co.Signal) { w.frames(frame - 1).s.Post(key.Fire); w.frames(1) },
			"from a timer": func(w *world, key *co.Signal) {
				w.frames(frame - 1).s.Play(wait.Sequence(wait.Duration(time.Millisecond), wait.Do(key.Fire)))
				w.frames(1)
			},
		} {
			if frame == 0 && how != "between ticks" {
				continue
			}
			var key co.Signal
			w := newWorld(t, plainRate).begin(r, skippableBy(key.UntilFired()), thenRest)
			press(w, &key)
			require.False(t, w.task.Done(), "%s in frame %d", how, frame)
			if r.skipping == playsInSkips {
				require.Equal(t, plain.texts(), w.texts(), "%s in frame %d", how, frame)
				requireLook(t, plain.last(), w.look(), "%s in frame %d", how, frame)
			}
			require.Equal(t, frame+after, w.finish().frame(), "%s in frame %d", how, frame)
		}
	}
}

// needsHelp reports whether there is a helper besides the one that notes the end.
func (w *world) needsHelp() bool { return len(w.helpers) > 1 }

func (circumstances) SkippedWhileUnscaled(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, frame := range plain.moments() {
		w := newWorld(t, plainRate).begin(r, unscaled).frames(frame)
		w.stage.Skip(w.toHorizon())
		requireSkippedOnTime(t, r, plain, w, frame)

		w = newWorld(t, plainRate).unscaledAt(0.3).begin(r, unscaled).frames(frame)
		w.stage.Skip(w.toHorizon())
		requireSkipped(t, r, plain, w, frame)
	}
}

// SkippedInPart requires that play goes on from where a skip's limit has left it.
func (circumstances) SkippedInPart(t *testing.T, r row) {
	const before, skipped = 3, 6
	plain := plainPlay(t, r)
	if plain.frame() <= before+skipped || r.ending == realWork || r.skipping == leftOutOfSkips {
		return
	}
	w := newWorld(t, plainRate).begin(r).frames(before)
	w.stage.Skip(skipped * time.Second / plainRate)
	if w.now() < (before+skipped)*time.Second/plainRate {
		require.Equal(t, neverAlone, r.ending, "only a skip with nothing to wait for ends early")
		return
	}
	w.looks = append(slices.Clone(plain.looks[:before+skipped]), w.look())
	requireStory(t, plain, w.finish())
}
