package pairs_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
)

// These circumstances must change nothing.

func (circumstances) Plain(t *testing.T, r row) {
	w := plainPlay(t, r)
	require.Equal(t, r.ending == atOnce, w.frame() == 0, "whether it ends at once")
	require.Equal(t, r.ending != neverAlone, w.task.Done(), "whether it ends")
	require.NoError(t, w.task.Err())
	require.Zero(t, w.muted)
	if r.ending != neverAlone {
		w.requireAtRest()
	}
	requireStory(t, w, newWorld(t, plainRate, co.SameThread()).begin(r).finish())
}

func (circumstances) Dumped(t *testing.T, r row) {
	w := newWorld(t, plainRate).begin(r, named)
	for plain := plainPlay(t, r); w.frame() < plain.frame() && !w.task.Done(); w.frames(1) {
		current, waits := w.task.Current()
		require.True(t, waits)
		dump := w.dump()
		require.Contains(t, dump, `"the row"`)
		require.Contains(t, dump, ": "+current.String())
		require.NotContains(t, dump, "%!")
	}
	requireStory(t, plainPlay(t, r), w)
}

func (circumstances) Traced(t *testing.T, r row) {
	w := newWorld(t, plainRate)
	recorder := cotrace.Start(w.s, 1000)
	defer recorder.Stop()
	w.begin(r).task.Named("subject")
	current, waits := w.task.Current()
	requireStory(t, plainPlay(t, r), w.finish())

	var text, trace bytes.Buffer
	require.NoError(t, errors.Join(recorder.WriteText(&text), recorder.WriteJSON(&trace)))
	require.True(t, json.Valid(trace.Bytes()))
	require.NotContains(t, text.String(), "%!")
	if waits {
		require.Contains(t, text.String(), current.String())
	}
}

// InsideEachWrapper covers Named too.
func (circumstances) InsideEachWrapper(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, outer := range wrappers() {
		if outer.wrapping.saving == ownScript && strings.HasPrefix(r.name, "save.Run") {
			continue // the world has one inner Progress
		}
		if outer.wrapping.saving == ownScript && r.saving == unsavable {
			continue
		}
		requireStory(t, plain, newWorld(t, plainRate).begin(r, outer.wrapping.wrap).finish(), outer.name)
	}
}

func (circumstances) StartedFromAPost(t *testing.T, r row) {
	w := newWorld(t, plainRate)
	w.idle(2)
	w.s.Post(func() { w.begin(r) })
	w.idle(1)
	requireStoryFromInsideATick(t, r, w)
}

func (circumstances) StartedFromATimer(t *testing.T, r row) {
	w := newWorld(t, plainRate)
	w.s.Play(wait.Sequence(wait.Seconds(3.0/plainRate), wait.Do(func() { w.begin(r) })))
	w.idle(3)
	requireStoryFromInsideATick(t, r, w)
}

func requireStoryFromInsideATick(t *testing.T, r row, w *world) {
	if r.ending == lastStage {
		require.Equal(t, []note{{theEnd, 0}}, w.notes)
		return
	}
	w.looks = []look{w.look()} // the rest of that tick must have moved nothing
	requireStory(t, plainPlay(t, r), w.finish())
}

func (circumstances) StartedBetweenFrames(t *testing.T, r row) {
	if !r.isTimed() {
		return
	}
	const lead = 2 // frames at the fine rate, which are a fifth of one at the coarse
	fine := newWorld(t, 100).begin(r).finish()
	w := newWorld(t, 10)
	w.s.Play(wait.Sequence(wait.Duration(w.dt()-lead*fine.dt()), wait.Do(func() { w.begin(r) })))
	w.idle(1)
	for frame := lead; frame <= fine.frame(); frame += 10 {
		requireLook(t, fine.looks[frame], w.look(), "after %d hundredths", frame)
		w.idle(1)
	}
	if r.ending != neverAlone {
		require.Equal(t, fine.notes, w.notes)
	}
}
