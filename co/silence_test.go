package co_test

import (
	"errors"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
)

func captureLog(t *testing.T) *strings.Builder {
	var text strings.Builder
	was := log.Writer()
	log.SetOutput(&text)
	t.Cleanup(func() { log.SetOutput(was) })
	return &text
}

func TestAFailureThatNobodyReadsIsLoggedOnce(t *testing.T) {
	errLost := errors.New("the lost failure")
	for name, test := range map[string]struct {
		look func(error)
		logs int
	}{
		"ignored":      {func(error) {}, 1},
		"printed":      {func(err error) { _ = err.Error() }, 0},
		"asked for Is": {func(err error) { _ = errors.Is(err, errLost) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			for _, ticks := range []int{0, 2} {
				logged, s := captureLog(t), co.New()
				s.Play(wait.Do(func() { panic(errLost) }))
				test.look(s.Tick(0))
				assert.NotContains(t, logged.String(), errLost.Error())
				for range ticks {
					require.NoError(t, s.Tick(0))
				}
				require.NoError(t, s.Close())
				assert.Equal(t, test.logs, strings.Count(logged.String(), errLost.Error()))
			}
		})
	}
	t.Run("a Seek returns those of all its steps", func(t *testing.T) {
		logged := captureLog(t)
		p := co.NewPlayer(time.Second, func(g *co.Group) { g.Play(wait.Sequence(wait.Seconds(1), wait.Fail(errLost))) })
		require.ErrorIs(t, p.Seek(5*time.Second), errLost)
		require.NoError(t, p.Close())
		assert.NotContains(t, logged.String(), errLost.Error())
	})
}

//go:noinline
func plantedPanic() { panic("planted") }

func TestAnAwaitInADeferHidesNoPanic(t *testing.T) {
	stop := func(t *testing.T, body func(co.Await)) error {
		s := co.New()
		task := s.Start(co.Script(body))
		task.Stop()
		_ = errors.Is(s.Close(), nil) // the task's own error is the one to look at
		require.True(t, task.Done())
		return task.Err()
	}
	t.Run("of the clean-up", func(t *testing.T) {
		err := stop(t, func(await co.Await) {
			defer func() { await(wait.Frame()) }()
			defer plantedPanic()
			await(wait.Forever())
		})
		var panicked *co.PanicError
		require.ErrorAs(t, err, &panicked)
		assert.ErrorContains(t, err, "plantedPanic")
	})
	t.Run("that was under way before the stop", func(t *testing.T) {
		assert.ErrorContains(t, stop(t, func(await co.Await) {
			defer await(wait.Forever())
			plantedPanic()
		}), "plantedPanic")
	})
	t.Run("that the body itself raised", func(t *testing.T) {
		assert.ErrorContains(t, stop(t, func(await co.Await) {
			defer await(wait.Forever())
			panic("planted")
		}), "a panic was under way")
	})
	t.Run("and a stop is no panic", func(t *testing.T) {
		assert.Equal(t, co.ErrStopped, stop(t, func(await co.Await) {
			defer func() { await(wait.Frame()) }()
			defer func() { panic(recover()) }()
			defer func() { await(wait.Frame()) }()
			await(co.Call(func(await co.Await) {
				defer await(wait.Frame())
				await(wait.Forever())
			}))
		}))
	})
}

func TestErrorsAndEventsGiveThePathOfNamedGroups(t *testing.T) {
	s := co.New()
	defer func() { require.NoError(t, s.Close()) }()
	recorder := cotrace.Start(s, 100)
	slime := s.NewGroup().Named("enemies").NewGroup().NewGroup().Named("slime 3")
	slime.Play(wait.Sequence(wait.Frame(), wait.Fail(errors.New("lost")))).Named("brain")
	slime.Pause()
	slime.Resume()
	const label = `task "brain" of group "enemies" > "slime 3"`
	require.EqualError(t, s.Tick(0), "co: "+label+": lost")
	var events strings.Builder
	require.NoError(t, recorder.WriteText(&events))
	assert.Contains(t, events.String(), label+" fails: lost")
	assert.Contains(t, events.String(), `group "enemies" > "slime 3" is paused`)
}
