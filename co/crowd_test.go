package co_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// These tests are of very many of something. What is quadratic shows in what it allocates.

func assertLinear(t *testing.T, n int, work func(n int)) {
	t.Helper()
	small, large := testkit.Allocated(func() { work(n) }), testkit.Allocated(func() { work(4 * n) })
	assert.Less(t, large, 6*small)
}

func TestOnlyTheFirstFailuresOfATaskAreKept(t *testing.T) {
	var walk co.Routine
	walk = func(yield yielder) {
		yield(wait.For(walk))
		yield(wait.Frame())
	}
	assertLinear(t, 500, func(depth int) {
		r := testkit.New(t, co.MaxDepth(depth))
		r.Start(walk)
		err := r.Tick(0)
		require.ErrorIs(t, err, co.ErrTooDeep)
		assert.Regexp(t, `and \d+ more failures$`, err.Error())
	})

	unchecked := wait.For(func(yield yielder) {
		for {
			yield(wait.Frame())
		}
	})
	assertLinear(t, 250, func(branches int) {
		r := testkit.New(t)
		all := make([]wait.Instruction, branches)
		for i := range all {
			all[i] = unchecked
		}
		r.Play(wait.All(all...)).Stop()
		assert.Equal(t, 8, strings.Count(r.Tick(0).Error(), "panic:"))
	})
}

func TestPausedWaitersGoBackToTheirPlacesOneAtATime(t *testing.T) {
	const n = 50_000
	var sig co.Signal
	for name, step := range map[string]wait.Instruction{
		"frames": wait.Frames(2), "signals": sig.UntilFired(), "tweens": tween.To(new(int), 1, 2*frame, nil), "ends": wait.Repeat(2, wait.EndOfTick()),
	} {
		r := testkit.New(t)
		tasks, next := make([]*co.Task, n), 0
		for i := range tasks {
			tasks[i] = r.Play(wait.Sequence(step, wait.Do(func() {
				if i == next {
					next++
				}
			})))
			tasks[i].Pause()
		}
		r.Frames(1)
		sig.Fire()
		for i := range tasks {
			tasks[(i*7919)%n].Resume()
			r.Play(step)
			r.NextTick()
		}
		r.Frames(2)
		sig.Fire()
		assert.Equal(t, n, next, name)
	}
}

func TestDumpOfNestedTimeoutsIsLinear(t *testing.T) {
	assertLinear(t, 500, func(depth int) {
		r, step := testkit.New(t), wait.Forever()
		for range depth {
			step = wait.Timeout(nil, time.Second, step)
		}
		r.Play(step)
		require.NoError(t, r.Dump(io.Discard))
	})
}

func TestAConsumerOfVeryManyWakesIsNoRunaway(t *testing.T) {
	const wakes = 5000
	var q co.Queue[int]
	for name, cause := range map[string]func(r *testkit.Rig){
		"posts":  func(r *testkit.Rig) { r.Post(func() { q.Push(1) }) },
		"timers": func(r *testkit.Rig) { r.Play(wait.Sequence(wait.Duration(ms), wait.Do(func() { q.Push(1) }))) },
	} {
		r, taken := testkit.New(t, co.MaxSteps(100)), 0
		r.Play(wait.Loop(wait.Sequence(q.Pop(nil), wait.Do(func() { taken++ }))))
		for range wakes {
			cause(r)
		}
		r.Frames(1)
		assert.Equal(t, wakes, taken, name)
		require.NoError(t, r.Close())
	}
}

func TestARecursionDoesNotSpoilAnUnrelatedStart(t *testing.T) {
	r := testkit.New(t, co.MaxDepth(50))
	var twice wait.Instruction
	twice = wait.Do(func() { r.Play(twice); r.Play(twice) })
	r.Play(wait.Do(func() {
		r.Play(twice)
		r.Play(r.Say("unrelated"))
	}))
	r.Expect("unrelated")
	assert.ErrorIs(t, r.Tick(0), co.ErrTooDeep)
}

func TestABurstsMemoryIsGivenBack(t *testing.T) {
	const burst = 200_000
	for name, one := range map[string]func(*testkit.Rig){
		"timers": func(r *testkit.Rig) { r.Play(wait.Duration(ms)) },
		"tweens": func(r *testkit.Rig) { r.Play(tween.To(new(int), 1, ms, nil)) },
		"ends":   func(r *testkit.Rig) { r.Play(wait.EndOfTick()) },
		"posts":  func(r *testkit.Rig) { r.Post(func() {}) },
	} {
		r := testkit.New(t)
		r.Play(wait.Seconds(1e6))
		before := testkit.LiveHeap()
		for range burst {
			one(r)
		}
		r.Frames(600)
		assert.Less(t, testkit.LiveHeap()-before, int64(3*burst), name)
	}
}

func TestAnIdleRunGivesBackABurstsGoroutines(t *testing.T) {
	r := testkit.New(t)
	r.Play(wait.Forever())
	for range 100 {
		r.Start(testkit.OneFrame)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- r.Run(ctx, ms) }()
	assert.Eventually(t, func() bool { return testkit.Goroutines() == 0 }, time.Minute, 20*ms)
	cancel()
	assert.True(t, errors.Is(<-ended, context.Canceled))
}
