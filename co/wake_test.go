package co_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestAGroupsResumeLeavesATasksOwnPause(t *testing.T) {
	r := testkit.New(t)
	g := r.NewGroup()
	task := g.Play(wait.Frame())
	task.Pause()
	g.Pause()
	g.Resume()
	r.Frames(2)
	assert.True(t, task.Paused())
	assert.False(t, g.Paused())
	task.Resume()
	assert.Equal(t, 1, r.TicksUntilDone(task, frame))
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
			r := testkit.New(t)
			var task *co.Task
			task = r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { task.Pause() }), c.next, r.Say("mark")))
			r.Frames(100)
			task.Resume()
			r.Expect()
			assert.Equal(t, c.ticks, r.TicksUntilDone(task, frame))
			r.Expect("mark")
		})
	}
}

func TestWhatEndsDuringAPauseWakesInTheFirstTickAfter(t *testing.T) {
	r := testkit.New(t)
	var q co.Queue[int]
	var sig co.Signal
	g, others := r.NewGroup(), r.NewGroup()
	other := others.Play(wait.Forever())
	g.Play(r.After(q.Pop(nil), "pop"))
	g.Play(r.After(others.UntilIdle(), "idle"))
	g.Play(r.After(other.UntilDone(), "done"))
	g.Play(r.After(sig.UntilFired(), "signal"))
	g.Pause()
	other.Stop()
	q.Push(1)
	sig.Fire()
	r.Frames(2)
	g.Resume()
	r.Expect()
	r.Frames(1)
	r.Expect("pop", "idle", "done")
	sig.Fire()
	r.Expect("signal")
}

func TestANestedFireDoesNotSeeClaimedTasks(t *testing.T) {
	r := testkit.New(t)
	var sig co.Signal
	r.Play(wait.Sequence(sig.UntilFired(), wait.Do(sig.Fire), r.Say("count")))
	r.Play(wait.Loop(r.After(sig.UntilFired(), "second")))
	sig.Fire()
	r.Expect("count", "second")
}

func TestEachWaiterGetsTheValueOfItsOwnFire(t *testing.T) {
	r := testkit.New(t)
	var e co.Event[int]
	var v int
	r.Play(wait.Sequence(e.UntilFired(nil), wait.All(
		wait.Sequence(e.UntilFired(&v), wait.Do(func() { r.Note("inner", v) })),
		wait.Do(func() { e.Fire(2) }))))
	r.Play(wait.Sequence(e.UntilFired(&v), wait.Do(func() { r.Note("outer", v) })))
	e.Fire(1)
	r.Expect("inner 2", "outer 1")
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
				more = yield(wait.Race(sig.UntilFired(), q.Pop(&v), wait.Frames(2)))
				if v != 0 {
					got = append(got, v)
					if v%5 == 0 {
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
	r := testkit.New(t)
	first := r.Play(wait.Duration(3 * ms))
	r.Play(r.After(wait.Duration(3*ms), "tie"))
	r.Play(wait.Sequence(first.UntilDone(), wait.Do(func() { r.Note(r.Now()) })))
	r.Play(r.After(r.UntilIdle(), "idle but for me"))
	r.Pass(time.Second)
	r.Expect("3ms", "tie", "idle but for me")

	victim := r.Play(wait.Forever())
	r.Play(r.After(victim.UntilDone(), "waiter"))
	r.Play(r.After(wait.Do(victim.Stop), "stopper"))
	r.Expect("stopper", "waiter")
}

func TestALongChainOfTasksFinishesInOneTick(t *testing.T) {
	r := testkit.New(t)
	last := r.Play(wait.Frame())
	for range 200_000 {
		last = r.Play(last.UntilDone())
	}
	r.Frames(1)
	assert.Zero(t, r.Len())
	assert.NoError(t, last.Err())
}
