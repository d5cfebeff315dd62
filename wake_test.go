package coframe_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

func TestAGroupsResumeLeavesATasksOwnPause(t *testing.T) {
	r := newRig(t)
	g := r.NewGroup()
	task := g.Play(wait.Frame())
	task.Pause()
	g.Pause()
	g.Resume()
	r.frames(2)
	assert.True(t, task.Paused())
	assert.False(t, g.Paused())
	task.Resume()
	assert.Equal(t, 1, r.ticksUntilDone(task, frame))
}

func TestATaskThatPausesItselfIsHeld(t *testing.T) {
	for name, c := range map[string]struct {
		next  wait.Instruction
		ticks int
	}{
		"before a step":        {wait.Sequence(), 1},
		"in a frame wait":      {wait.Frames(2), 2},
		"in a timer, all left": {wait.Seconds(1), 60},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			var task *co.Task
			task = r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { task.Pause() }), c.next, r.say("mark")))
			r.frames(100)
			task.Resume()
			r.expect()
			assert.Equal(t, c.ticks, r.ticksUntilDone(task, frame))
			r.expect("mark")
		})
	}
}

func TestWhatEndsDuringAPauseWakesInTheFirstTickAfter(t *testing.T) {
	r := newRig(t)
	var q co.Queue[int]
	var sig co.Signal
	g, others := r.NewGroup(), r.NewGroup()
	other := others.Play(wait.Forever())
	g.Play(r.after(q.Pop(nil), "pop"))
	g.Play(r.after(others.UntilIdle(), "idle"))
	g.Play(r.after(other.UntilDone(), "done"))
	g.Play(r.after(sig.UntilFired(), "signal"))
	g.Pause()
	other.Stop()
	q.Push(1)
	sig.Fire()
	r.frames(2)
	g.Resume()
	r.expect()
	r.frames(1)
	r.expect("pop", "idle", "done")
	sig.Fire()
	r.expect("signal")
}

func TestANestedFireDoesNotSeeClaimedTasks(t *testing.T) {
	r := newRig(t)
	var sig co.Signal
	r.Play(wait.Sequence(sig.UntilFired(), wait.Do(sig.Fire), r.say("count")))
	r.Play(wait.Loop(r.after(sig.UntilFired(), "second")))
	sig.Fire()
	r.expect("count", "second")
}

func TestEachWaiterGetsTheValueOfItsOwnFire(t *testing.T) {
	r := newRig(t)
	var e co.Event[int]
	var v int
	r.Play(wait.Sequence(e.UntilFired(nil), wait.All(
		wait.Sequence(e.UntilFired(&v), wait.Do(func() { r.note("inner", v) })),
		wait.Do(func() { e.Fire(2) }))))
	r.Play(wait.Sequence(e.UntilFired(&v), wait.Do(func() { r.note("outer", v) })))
	e.Fire(1)
	r.expect("inner 2", "outer 1")
}

func TestAQueueLosesAndRepeatsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := co.New()
		var q co.Queue[int]
		var sig co.Signal
		var tasks []*co.Task
		var pushed, got []int
		push := func() {
			pushed = append(pushed, len(pushed)+1)
			q.Push(len(pushed))
		}
		consumer := func(yield yielder) {
			for more := true; more; {
				v := 0
				if more = yield(wait.Race(sig.UntilFired(), q.Pop(&v), wait.Frames(2))); v != 0 {
					if got = append(got, v); v%5 == 0 {
						push()
					}
				}
			}
		}
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 63), 20, 200).Draw(t, "calls") {
			var task *co.Task
			if len(tasks) > 0 {
				task = tasks[n/8%len(tasks)]
			}
			[]func(){
				push, push, sig.Fire, task.Pause, task.Resume, task.Stop,
				func() { tasks = append(tasks, s.Start(consumer)) },
				func() { require.NoError(t, s.Tick(frame)) },
			}[n%8]()
		}
		s.Start(consumer)
		require.NoError(t, s.Close())
		require.True(t, slices.Equal(pushed, got), "%v", got)
	})
}

func TestWaitersGoOnAtTheInstantATaskEnds(t *testing.T) {
	r := newRig(t)
	first := r.Play(wait.Duration(3 * ms))
	r.Play(r.after(wait.Duration(3*ms), "tie"))
	r.Play(wait.Sequence(first.UntilDone(), wait.Do(func() { r.note(r.Now()) })))
	r.Play(r.after(r.UntilIdle(), "idle but for me"))
	r.tick(time.Second)
	r.expect("3ms", "tie", "idle but for me")

	victim := r.Play(wait.Forever())
	r.Play(r.after(victim.UntilDone(), "waiter"))
	r.Play(r.after(wait.Do(victim.Stop), "stopper"))
	r.expect("stopper", "waiter")
}

func TestALongChainOfTasksFinishesInOneTick(t *testing.T) {
	r := newRig(t)
	last := r.Play(wait.Frame())
	for range 200_000 {
		last = r.Play(last.UntilDone())
	}
	r.frames(1)
	assert.Zero(t, r.Len())
	assert.NoError(t, last.Err())
}
