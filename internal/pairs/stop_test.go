package pairs_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// These circumstances cut a row short. It must stay where it was, clean up, and do nothing more.

var errBoom = errors.New("boom")

// requireAtRest requires that a row which has ended has left nothing behind.
func (w *world) requireAtRest() {
	w.t.Helper()
	require.True(w.t, w.task.Done())
	require.Zero(w.t, w.held, "a clean-up was lost, or ran twice")
	before := w.aside.Now() - w.s.Now()
	w.requireStill(pausedFrames)
	require.InDelta(w.t, before, w.aside.Now()-w.s.Now(), 1, "it still holds a pause or a scale")
}

// lookWhenCut returns what the row leaves if it is cut short after a frame of the story.
func (r row) lookWhenCut(s *world, frame int) look {
	if r.ending == tremor {
		return s.last()
	}
	return s.looks[frame]
}

// cutAtEachMoment plays the row inside around, and calls cut between two frames.
func cutAtEachMoment(t *testing.T, r row, around wrap, cut func(*world)) {
	plain := plainPlay(t, r)
	for _, frame := range plain.moments() {
		w := newWorld(t, plainRate).begin(r, around).frames(frame)
		told := append(w.texts(), theEnd)
		cut(w)
		requireLook(t, r.lookWhenCut(plain, frame), w.look(), "cut in frame %d", frame)
		require.Equal(t, told, w.texts())
		w.requireAtRest()
	}
}

func bare(_ *world, step wait.Instruction) wait.Instruction { return step }

func (circumstances) Stopped(t *testing.T, r row) {
	for _, around := range []wrap{bare, called} {
		cutAtEachMoment(t, r, around, func(w *world) {
			w.task.Stop()
			require.ErrorIs(t, w.task.Err(), co.ErrStopped)
		})
	}
}

func (circumstances) StoppedWhilePaused(t *testing.T, r row) {
	cutAtEachMoment(t, r, bare, func(w *world) {
		w.task.Pause()
		w.idle(1)
		w.task.Stop()
	})
}

func (circumstances) StoppedFromAPostOrATimer(t *testing.T, r row) {
	for _, frame := range plainPlay(t, r).moments() {
		for _, arrange := range []func(*world, func()){
			func(w *world, stop func()) { w.s.Post(stop) },
			func(w *world, stop func()) { w.s.Play(wait.Sequence(wait.Duration(time.Millisecond), wait.Do(stop))) },
		} {
			w := newWorld(t, plainRate).begin(r).frames(frame)
			var left look
			arrange(w, func() {
				w.task.Stop()
				left = w.look()
			})
			w.idle(1)
			require.Equal(t, left, w.look(), "the rest of the tick has moved it")
			w.requireAtRest()
		}
	}
}

func (circumstances) LosingARaceToASignal(t *testing.T, r row) {
	var signal co.Signal
	race := func(_ *world, step wait.Instruction) wait.Instruction { return wait.Race(step, signal.UntilFired()) }
	cutAtEachMoment(t, r, race, func(w *world) {
		signal.Fire()
		require.NoError(t, w.task.Err())
	})
}

func (circumstances) BesideAFailure(t *testing.T, r row) {
	var signal co.Signal
	beside := func(failure wait.Instruction, caught *error) wrap {
		return func(_ *world, step wait.Instruction) wait.Instruction {
			return wait.Try(caught, wait.All(step, wait.Sequence(signal.UntilFired(), failure)))
		}
	}
	var caught error
	cutAtEachMoment(t, r, beside(wait.Fail(errBoom), &caught), func(w *world) {
		caught = nil
		signal.Fire()
		require.Same(t, errBoom, caught)
		require.NoError(t, w.task.Err())
	})
	cutAtEachMoment(t, r, beside(wait.Do(func() { panic(errBoom) }), nil), func(w *world) {
		signal.Fire()
		require.ErrorIs(t, w.task.Err(), errBoom)
		require.ErrorIs(t, w.s.Tick(0), errBoom)
	})
}

func (circumstances) AroundAFailure(t *testing.T, r row) {
	if r.wrapping == nil {
		return
	}
	failing := func(failure wait.Instruction) *world {
		return newWorld(t, plainRate).begin(r.around(leaf("", lastTimer, plainWait, func(w *world) wait.Instruction {
			return wait.Sequence(glide(w), failure, wait.Do(w.say("went on")))
		})))
	}
	w := failing(wait.Fail(errBoom))
	require.NotEqual(t, errors.Is(w.failure(), errBoom), errors.Is(w.caught, errBoom), "it must pass the error on, or store it")
	require.Equal(t, []note{{theEnd, length}}, w.notes)
	w.requireAtRest()

	w = failing(wait.Do(func() { panic(errBoom) }))
	require.ErrorAs(t, w.failure(), new(*co.PanicError))
	require.Equal(t, []note{{theEnd, length}}, w.notes)
	w.requireAtRest()
}

func (circumstances) LosingARaceToATimer(t *testing.T, r row) {
	const hundredths = 13
	const limit = hundredths * 10 * time.Millisecond
	fine := newWorld(t, 100).begin(r).frames(hundredths)
	if fine.task.Done() {
		return
	}
	for how, race := range map[string]wrap{
		"Timeout": func(_ *world, step wait.Instruction) wait.Instruction { return wait.Timeout(nil, limit, step) },
		"a timer": func(_ *world, step wait.Instruction) wait.Instruction { return wait.Race(step, wait.Duration(limit)) },
		"a tween": func(_ *world, step wait.Instruction) wait.Instruction {
			return wait.Race(tween.To(new(int), 1, limit, nil), step)
		},
	} {
		for _, rate := range rates[:len(rates)-1] {
			w := newWorld(t, rate).begin(r, race).finish()
			require.Equal(t, append(fine.texts(), theEnd), w.texts())
			require.Equal(t, limit, w.endTime())
			if r.ending == tremor {
				requireLook(t, plainPlay(t, r).last(), w.look())
			} else if r.isTimed() {
				requireLook(t, fine.last(), w.look(), "losing to %s at %d frames a second", how, rate)
			}
			w.requireAtRest()
		}
	}
}

func (circumstances) WinningARaceWithATween(t *testing.T, r row) {
	if !r.isTimed() || r.ending == neverAlone {
		return
	}
	var loser float64 // in seconds
	race := func(_ *world, step wait.Instruction) wait.Instruction {
		return wait.Race(tween.To(&loser, horizon.Seconds(), horizon, nil), step)
	}
	w := newWorld(t, 7).begin(r, race).finish()
	want := w.endTime()
	if r.ending != timer && r.ending != tremor {
		want = want.Truncate(w.dt())
	}
	require.InDelta(t, want.Seconds(), loser, 1e-6, "the losing tween, after a row that ends %s", r.ending)
}
