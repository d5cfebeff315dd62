package co_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestStopUnwindsInnermostFirstAndLastBranchFirst(t *testing.T) {
	r := testkit.New(t)
	var task *co.Task
	task = r.Play(testkit.Deferring(func() { r.Note("outer", task.Done(), r.Len()) }, wait.All(
		r.Guarded("a", r.Guarded("a inner", wait.Forever())),
		wait.ForMachine(&testkit.Recorder{Rig: r, Turns: 9}),
		r.Guarded("c", wait.Race(r.Guarded("c0", wait.Frame()), r.Guarded("c1", wait.Frame()))),
	)))
	task.Stop()
	r.Expect("c1", "c0", "c", "Stop", "a inner", "a", "outer false 1")
	assert.Equal(t, co.ErrStopped, task.Err())
	task.Stop()
	r.Frames(1)
	r.Expect()
}

func TestStopperIsCalledOnlyWhenCutShort(t *testing.T) {
	r := testkit.New(t)
	r.Play(wait.ForMachine(&testkit.Recorder{Rig: r, Turns: 1}))
	r.Play(wait.Race(wait.Custom(&testkit.Recorder{Rig: r, Turns: 1}), wait.Custom(&testkit.Recorder{Rig: r, Turns: 9})))
	r.Expect("0s")
	r.Play(wait.Race(wait.Custom(&testkit.Recorder{Rig: r, Turns: 9}), wait.Frames(0)))
	r.Expect("0s", "Stop")
}

func TestARunningTaskStopsAtItsNextYield(t *testing.T) {
	r := testkit.New(t)
	var task *co.Task
	task = r.Play(r.Guarded("outer", wait.All(wait.For(func(yield yielder) {
		yield(wait.Frame())
		r.Play(wait.Do(task.Stop))
		r.Note("runs on", task.Done())
		r.Note(yield(r.Say("never")))
	}), r.Guarded("sibling", wait.Forever()))))
	r.Frames(1)
	r.Expect("runs on false", "sibling", "false", "outer")
	assert.Equal(t, co.ErrStopped, task.Err())
}

func TestMisusedYieldFailsTheTask(t *testing.T) {
	t.Run("after a stop", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(r.Guarded("outer", wait.For(func(yield yielder) {
			for {
				yield(wait.Frame())
			}
		}))).Stop()
		r.Expect("outer")
		assert.ErrorContains(t, r.Tick(0), "yield called again after it returned false")
	})
	for name, misuse := range map[string]func(*testkit.Rig, yielder){
		"by a task that it starts": func(r *testkit.Rig, yield yielder) { r.Start(func(yielder) { yield(wait.Frame()) }) },
		"by a branch":              func(_ *testkit.Rig, yield yielder) { yield(wait.All(wait.For(func(yielder) { yield(wait.Frame()) }))) },
		"by a callback":            func(_ *testkit.Rig, yield yielder) { yield(wait.Do(func() { yield(wait.Frame()) })) },
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t)
			r.Start(func(yield yielder) { misuse(r, yield) })
			assert.ErrorContains(t, r.Tick(0), "yield called from outside its own routine")
		})
	}
}

func TestAStoppedScriptKeepsUnwinding(t *testing.T) {
	r := testkit.New(t)
	task := r.Start(co.Script(func(await co.Await) {
		defer r.Note("first defer")
		defer func() {
			await(wait.Frame())
			r.Note("never")
		}()
		func() {
			defer func() { r.Note("recovered", recover() != nil) }()
			await(wait.Forever())
		}()
		await(r.Say("never"))
	}))
	task.Stop()
	r.Expect("recovered true", "first defer")
	assert.Equal(t, co.ErrStopped, task.Err())
}

func TestStopAllMarksFirstAndUnwindsNewestFirst(t *testing.T) {
	r := testkit.New(t)
	var sig co.Signal
	var survivor *co.Task
	r.Play(r.Guarded("old", r.After(sig.UntilFired(), "never")))
	r.NewGroup().Play(r.Guarded("middle", wait.Forever()))
	r.Play(testkit.Deferring(func() {
		sig.Fire()
		r.StopAll()
		survivor = r.Play(wait.Forever())
		r.Note("new")
	}, wait.Forever()))
	r.StopAll()
	r.Expect("new", "middle", "old")
	assert.False(t, survivor.Done())
}

func TestStopAllWakesNobodyUntilAllHaveUnwound(t *testing.T) {
	r := testkit.New(t)
	g := r.NewGroup()
	g.Play(r.Guarded("old", wait.Forever()))
	r.Play(r.After(g.Play(r.Guarded("new", wait.Forever())).UntilDone(), "waiter"))
	g.StopAll()
	r.Expect("new", "old", "waiter")
}

func TestClose(t *testing.T) {
	t.Run("a group refuses tasks, and so do its subgroups", func(t *testing.T) {
		r := testkit.New(t)
		g := r.NewGroup()
		earlier := g.NewGroup()
		g.Close()
		for _, g := range []*co.Group{g, earlier, g.NewGroup()} {
			assert.Equal(t, co.ErrClosed, g.Play(r.Say("never")).Err())
		}
		r.Play(r.Say("others go on"))
		r.Expect("others go on")
	})
	t.Run("runs clean-up and then posts", func(t *testing.T) {
		r := testkit.New(t)
		r.Post(func() { r.Note("post") })
		r.Play(testkit.Deferring(func() { r.Note(r.Post(func() {}), r.Play(wait.Frame()).Err()) }, wait.Forever()))
		require.NoError(t, r.Close())
		r.Expect("false co: closed", "post")
		assert.ErrorIs(t, r.Tick(frame), co.ErrClosed)
		assert.Zero(t, r.Frame())
		goleak.VerifyNone(t, testkit.WasmEvents, goleak.IgnoreAnyFunction("testing.(*T).Run"))
	})
	t.Run("from inside, completes with the outermost call", func(t *testing.T) {
		for _, first := range []wait.Instruction{wait.Frames(0), wait.Frame()} {
			r := testkit.New(t)
			r.Play(r.Guarded("other", wait.Forever()))
			task := r.Play(r.Guarded("closer", wait.Sequence(first, wait.Do(func() { r.Note(r.Close()) }), r.Say("never"))))
			r.TicksUntilDone(task, frame)
			r.Expect("other", "<nil>", "closer")
			assert.Zero(t, testkit.Goroutines())
		}
	})
}

func TestRaces(t *testing.T) {
	t.Run("losers clean up before the parent goes on", func(t *testing.T) {
		r := testkit.New(t)
		var winner int
		r.Play(r.After(wait.Select(&winner, r.Guarded("a", wait.Frames(2)), wait.Frame(), r.Guarded("c", wait.Frame())), "parent"))
		r.Frames(1)
		r.Expect("c", "a", "parent")
		assert.Equal(t, 1, winner)
	})
	t.Run("a loser that is running holds up the parent", func(t *testing.T) {
		r := testkit.New(t)
		var sig co.Signal
		r.Play(r.After(wait.Race(sig.UntilFired(), r.Guarded("loser", wait.Do(func() { sig.Fire(); r.Note("fired") })), r.Say("never")), "parent"))
		r.Expect("fired", "loser", "parent")
	})
	half := wait.Duration(500 * ms)
	for name, c := range map[string]struct {
		step     wait.Instruction
		timedOut bool
	}{
		"timers":           {wait.Sequence(half, half), false},
		"an inner Timeout": {wait.Sequence(half, wait.Timeout(nil, 500*ms, wait.Forever())), false},
		"frames":           {wait.Frames(60), true},
	} {
		t.Run("a Timeout ties with "+name, func(t *testing.T) {
			r := testkit.New(t)
			timedOut := !c.timedOut
			assert.Equal(t, 60, r.TicksUntilDone(r.Play(wait.Timeout(&timedOut, time.Second, c.step)), frame))
			assert.Equal(t, c.timedOut, timedOut)
		})
	}
}

func TestGoexitExitsTheCallerAndCloseStillCleansUp(t *testing.T) {
	exit := wait.Do(runtime.Goexit)
	inSeq := wait.For(func(yielder) { runtime.Goexit() })
	for name, step := range map[string]func(*testkit.Rig) wait.Instruction{
		"a callback":     func(*testkit.Rig) wait.Instruction { return exit },
		"a Seq":          func(*testkit.Rig) wait.Instruction { return inSeq },
		"a branch":       func(*testkit.Rig) wait.Instruction { return wait.All(wait.For(testkit.EveryFrame), inSeq) },
		"a started task": func(r *testkit.Rig) wait.Instruction { return wait.For(func(yielder) { r.Play(inSeq) }) },
		"a clean-up": func(*testkit.Rig) wait.Instruction {
			return wait.Race(testkit.Deferring(runtime.Goexit, wait.Forever()), wait.Frames(0))
		},
		"a post": func(r *testkit.Rig) wait.Instruction {
			return wait.Sequence(wait.Do(func() { r.Post(runtime.Goexit) }), wait.Forever())
		},
		"a Script with a waiting defer": func(*testkit.Rig) wait.Instruction {
			return wait.For(co.Script(func(await co.Await) {
				defer await(wait.Forever())
				await(inSeq)
			}))
		},
	} {
		for _, opt := range []co.Option{{}, co.SameThread()} {
			t.Run(name, func(t *testing.T) {
				r := testkit.New(t, opt)
				r.Play(r.Guarded("bystander", wait.Forever()))
				r.Play(r.Guarded("outer", wait.Sequence(wait.Frame(), r.Guarded("inner", step(r)))))
				returned := make(chan bool)
				go func() {
					defer close(returned)
					_, _ = r.Tick(frame), r.Tick(frame)
					returned <- true
				}()
				require.False(t, <-returned)
				r.Post(func() { r.Note("post") })
				require.NoError(t, r.Close())
				assert.ElementsMatch(t, []string{"inner", "outer", "bystander", "post"}, r.Log)
				assert.Zero(t, testkit.Goroutines())
			})
		}
	}
}
