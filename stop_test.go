package coframe_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

func TestStopUnwindsInnermostFirstAndLastBranchFirst(t *testing.T) {
	r := newRig(t)
	var task *co.Task
	task = r.Play(deferring(func() { r.note("outer", task.Done(), r.Len()) }, wait.All(
		r.guarded("a", r.guarded("a inner", wait.Forever())),
		wait.ForMachine(&recorder{r, 9}),
		r.guarded("c", wait.Race(r.guarded("c0", wait.Frame()), r.guarded("c1", wait.Frame()))),
	)))
	task.Stop()
	r.expect("c1", "c0", "c", "Stop", "a inner", "a", "outer false 1")
	assert.Equal(t, co.ErrStopped, task.Err())
	task.Stop()
	r.frames(1)
	r.expect()
}

func TestStopperIsCalledOnlyWhenCutShort(t *testing.T) {
	r := newRig(t)
	r.Play(wait.ForMachine(&recorder{r, 1}))
	r.Play(wait.Race(wait.Custom(&recorder{r, 1}), wait.Custom(&recorder{r, 9})))
	r.expect("0s")
	r.Play(wait.Race(wait.Custom(&recorder{r, 9}), wait.Frames(0)))
	r.expect("0s", "Stop")
}

func TestARunningTaskStopsAtItsNextYield(t *testing.T) {
	r := newRig(t)
	var task *co.Task
	task = r.Play(r.guarded("outer", wait.All(wait.For(func(yield yielder) {
		yield(wait.Frame())
		r.Play(wait.Do(task.Stop))
		r.note("runs on", task.Done())
		r.note(yield(r.say("never")))
	}), r.guarded("sibling", wait.Forever()))))
	r.frames(1)
	r.expect("runs on false", "sibling", "false", "outer")
	assert.Equal(t, co.ErrStopped, task.Err())
}

func TestMisusedYieldFailsTheTask(t *testing.T) {
	t.Run("after a stop", func(t *testing.T) {
		r := newRig(t)
		r.Play(r.guarded("outer", wait.For(func(yield yielder) {
			for {
				yield(wait.Frame())
			}
		}))).Stop()
		r.expect("outer")
		assert.ErrorContains(t, r.Tick(0), "yield called again after it returned false")
	})
	for name, misuse := range map[string]func(*rig, yielder){
		"by a task that it starts": func(r *rig, yield yielder) { r.Start(func(yielder) { yield(wait.Frame()) }) },
		"by a branch":              func(_ *rig, yield yielder) { yield(wait.All(wait.For(func(yielder) { yield(wait.Frame()) }))) },
		"by a callback":            func(_ *rig, yield yielder) { yield(wait.Do(func() { yield(wait.Frame()) })) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Start(func(yield yielder) { misuse(r, yield) })
			assert.ErrorContains(t, r.Tick(0), "yield called from outside its own routine")
		})
	}
}

func TestAStoppedScriptKeepsUnwinding(t *testing.T) {
	r := newRig(t)
	task := r.Start(co.Script(func(await co.Await) {
		defer r.note("first defer")
		defer func() {
			await(wait.Frame())
			r.note("never")
		}()
		func() {
			defer func() { r.note("recovered", recover() != nil) }()
			await(wait.Forever())
		}()
		await(r.say("never"))
	}))
	task.Stop()
	r.expect("recovered true", "first defer")
	assert.Equal(t, co.ErrStopped, task.Err())
}

func TestStopAllMarksFirstAndUnwindsNewestFirst(t *testing.T) {
	r := newRig(t)
	var sig co.Signal
	var survivor *co.Task
	r.Play(r.guarded("old", r.after(sig.UntilFired(), "never")))
	r.NewGroup().Play(r.guarded("middle", wait.Forever()))
	r.Play(deferring(func() {
		sig.Fire()
		r.StopAll()
		survivor = r.Play(wait.Forever())
		r.note("new")
	}, wait.Forever()))
	r.StopAll()
	r.expect("new", "middle", "old")
	assert.False(t, survivor.Done())
}

func TestStopAllWakesNobodyUntilAllHaveUnwound(t *testing.T) {
	r := newRig(t)
	g := r.NewGroup()
	g.Play(r.guarded("old", wait.Forever()))
	r.Play(r.after(g.Play(r.guarded("new", wait.Forever())).UntilDone(), "waiter"))
	g.StopAll()
	r.expect("new", "old", "waiter")
}

func TestClose(t *testing.T) {
	t.Run("a group refuses tasks, and so do its subgroups", func(t *testing.T) {
		r := newRig(t)
		g := r.NewGroup()
		earlier := g.NewGroup()
		g.Close()
		for _, g := range []*co.Group{g, earlier, g.NewGroup()} {
			assert.Equal(t, co.ErrClosed, g.Play(r.say("never")).Err())
		}
		r.Play(r.say("others go on"))
		r.expect("others go on")
	})
	t.Run("runs clean-up and then posts", func(t *testing.T) {
		r := newRig(t)
		r.Post(func() { r.note("post") })
		r.Play(deferring(func() { r.note(r.Post(func() {}), r.Play(wait.Frame()).Err()) }, wait.Forever()))
		require.NoError(t, r.Close())
		r.expect("false co: closed", "post")
		assert.ErrorIs(t, r.Tick(frame), co.ErrClosed)
		assert.Zero(t, r.Frame())
		goleak.VerifyNone(t, wasmEvents, goleak.IgnoreAnyFunction("testing.(*T).Run"))
	})
	t.Run("from inside, completes with the outermost call", func(t *testing.T) {
		for _, first := range []wait.Instruction{wait.Frames(0), wait.Frame()} {
			r := newRig(t)
			r.Play(r.guarded("other", wait.Forever()))
			task := r.Play(r.guarded("closer", wait.Sequence(first, wait.Do(func() { r.note(r.Close()) }), r.say("never"))))
			r.ticksUntilDone(task, frame)
			r.expect("other", "<nil>", "closer")
			assert.Zero(t, goroutines())
		}
	})
}

func TestRaces(t *testing.T) {
	t.Run("losers clean up before the parent goes on", func(t *testing.T) {
		r := newRig(t)
		var winner int
		r.Play(r.after(wait.Select(&winner, r.guarded("a", wait.Frames(2)), wait.Frame(), r.guarded("c", wait.Frame())), "parent"))
		r.frames(1)
		r.expect("c", "a", "parent")
		assert.Equal(t, 1, winner)
	})
	t.Run("a loser that is running holds up the parent", func(t *testing.T) {
		r := newRig(t)
		var sig co.Signal
		r.Play(r.after(wait.Race(sig.UntilFired(), r.guarded("loser", wait.Do(func() { sig.Fire(); r.note("fired") })), r.say("never")), "parent"))
		r.expect("fired", "loser", "parent")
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
			r := newRig(t)
			timedOut := !c.timedOut
			assert.Equal(t, 60, r.ticksUntilDone(r.Play(wait.Timeout(&timedOut, time.Second, c.step)), frame))
			assert.Equal(t, c.timedOut, timedOut)
		})
	}
}

func TestGoexitExitsTheCallerAndCloseStillCleansUp(t *testing.T) {
	exit := wait.Do(runtime.Goexit)
	inSeq := wait.For(func(yielder) { runtime.Goexit() })
	for name, step := range map[string]func(*rig) wait.Instruction{
		"a callback":     func(*rig) wait.Instruction { return exit },
		"a Seq":          func(*rig) wait.Instruction { return inSeq },
		"a branch":       func(*rig) wait.Instruction { return wait.All(wait.For(everyFrame), inSeq) },
		"a started task": func(r *rig) wait.Instruction { return wait.For(func(yielder) { r.Play(inSeq) }) },
		"a clean-up": func(*rig) wait.Instruction {
			return wait.Race(deferring(runtime.Goexit, wait.Forever()), wait.Frames(0))
		},
		"a post": func(r *rig) wait.Instruction {
			return wait.Sequence(wait.Do(func() { r.Post(runtime.Goexit) }), wait.Forever())
		},
		"a Script with a waiting defer": func(*rig) wait.Instruction {
			return wait.For(co.Script(func(await co.Await) {
				defer await(wait.Forever())
				await(inSeq)
			}))
		},
	} {
		for _, opt := range []co.Option{{}, co.SameThread()} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, opt)
				r.Play(r.guarded("bystander", wait.Forever()))
				r.Play(r.guarded("outer", wait.Sequence(wait.Frame(), r.guarded("inner", step(r)))))
				returned := make(chan bool)
				go func() {
					defer close(returned)
					_, _ = r.Tick(frame), r.Tick(frame)
					returned <- true
				}()
				require.False(t, <-returned)
				r.Post(func() { r.note("post") })
				require.NoError(t, r.Close())
				assert.ElementsMatch(t, []string{"inner", "outer", "bystander", "post"}, r.log)
				assert.Zero(t, goroutines())
			})
		}
	}
}
