package co_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type stageState struct {
	x      float64
	frames int
}

func busyScene(state *stageState) func(*co.Group) {
	return func(g *co.Group) {
		*state = stageState{}
		g.SetScale(0.7)
		g.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { state.frames++ }))))
		g.Start(co.Script(func(await co.Await) {
			for {
				await(tween.To(&state.x, state.x+10, 130*ms, tween.OutBack))
			}
		}))
	}
}

func TestSeekEqualsPlaying(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step := rapid.SampledFrom([]time.Duration{frame, 7 * ms, time.Second / 144}).Draw(t, "step")
		var sought, played stageState
		seeker := co.NewPlayer(step, busyScene(&sought))
		defer func() { require.NoError(t, seeker.Close()) }()
		for _, n := range rapid.SliceOfN(rapid.IntRange(-3, 200), 1, 6).Draw(t, "seeks") {
			to := time.Duration(n/3)*step + time.Duration(n%3)*time.Duration(n/4) // on and around frames
			require.NoError(t, seeker.Seek(to))
			player := co.NewPlayer(step, busyScene(&played))
			for player.Now() < to {
				require.NoError(t, player.Step())
			}
			require.Equal(t, fmt.Sprint(played, player.Now()), fmt.Sprint(sought, seeker.Now()))
			require.NoError(t, player.Close())
		}
	})
}

func TestPlayerReplaysOnlyToGoBack(t *testing.T) {
	r := testkit.New(t)
	var p *co.Player
	p = co.NewPlayer(100*ms, func(g *co.Group) {
		r.Note("scene")
		g.Play(r.Guarded("cleanup", wait.Sequence(wait.Seconds(1), wait.Do(func() { r.Note(p.Seek(0) != nil, p.Reset() != nil) }))))
	})
	for _, to := range []time.Duration{0, 250 * ms, 300 * ms, 201 * ms} {
		require.NoError(t, p.Seek(to))
	}
	r.Expect("scene")
	require.NoError(t, p.Seek(200*ms))
	r.Expect("cleanup", "scene")

	var text strings.Builder
	require.NoError(t, p.Dump(&text))
	assert.Contains(t, text.String(), "800ms left")
	assert.False(t, p.Done())
	require.NoError(t, p.Seek(2*time.Second))
	r.Expect("true true", "cleanup")
	assert.True(t, p.Done())

	require.NoError(t, p.Close())
	for _, err := range []error{p.Step(), p.Seek(0), p.Reset()} {
		assert.ErrorIs(t, err, co.ErrClosed)
	}
}

func TestPlayerReportsFailuresAndGoesOn(t *testing.T) {
	p := co.NewPlayer(frame, func(g *co.Group) {
		g.Play(wait.Sequence(wait.Frame(), wait.Fail(errBoom)))
		panic("in the scene")
	})
	assert.ErrorContains(t, p.Seek(0), "in the scene")
	assert.ErrorIs(t, p.Seek(time.Second), errBoom)
	assert.Equal(t, time.Second, p.Now())
	assert.NoError(t, p.Close())
}
