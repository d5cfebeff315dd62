package coframe_test

import (
	"image/color"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func liveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestLostRacesLeaveNothingBehind(t *testing.T) {
	const perTick = 1000
	tasks := 10_000_000
	if testing.Short() {
		tasks = 200_000
	}
	r := newRig(t)
	var sig co.Signal
	r.Play(wait.Seconds(1e6)) // keeps the cancelled timers from ever coming first
	race := wait.Race(sig.UntilFired(), r.Play(wait.Forever()).UntilDone(), wait.Seconds(1e7), wait.Frame())
	r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
		r.Play(deferring(func() {}, race))
		for range perTick - 1 {
			r.Play(race)
		}
	}))))
	r.frames(10)
	heap, workers := liveHeap(), goroutines()
	r.frames(tasks / perTick)
	assert.Less(t, liveHeap()-heap, int64(tasks/2), "under half a byte for each")
	assert.Equal(t, workers, goroutines())
}

func TestIdleGoroutinesAreGivenBack(t *testing.T) {
	for _, delay := range []int{0, 1, 100, 255} {
		r := newRig(t)
		r.Start(everyFrame)
		r.frames(delay)
		for range 100 {
			r.Start(oneFrame)
		}
		r.frames(601)
		require.Equal(t, 1, goroutines())
		require.NoError(t, r.Close())
	}
}

func TestDroppedGroupsAreCollected(t *testing.T) {
	const groups = 20_000
	r := newRig(t)
	r.Play(wait.Seconds(1e3))
	before := liveHeap()
	for range groups {
		g := r.NewGroup().NewGroup()
		g.SetScale(2)
		g.Play(wait.Unscaled(wait.Duration(ms)))
		g.Play(wait.Race(wait.Seconds(1e6), wait.Frame()))
		r.frames(1)
	}
	assert.Less(t, liveHeap()-before, int64(groups))
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	var sig co.Signal
	var q co.Queue[int]
	var e co.Event[int]
	forever := func(step func() wait.Instruction) wait.Instruction {
		return wait.For(co.Script(func(await co.Await) {
			for {
				await(step())
			}
		}))
	}
	x, n, c := new(float64), new(int), new(color.NRGBA)
	for name, step := range map[string]wait.Instruction{
		"frames":   forever(wait.Frame),
		"machines": wait.ForMachine(new(frameMachine)),
		"timers":   forever(func() wait.Instruction { return wait.Seconds(0.007) }),
		"signals":  forever(sig.UntilFired),
		"events":   wait.Loop(e.UntilFired(n)),
		"queues":   wait.Loop(q.Pop(n)),
		"nesting":  forever(func() wait.Instruction { return wait.For(oneFrame) }),
		"races":    wait.Loop(wait.Timeout(nil, time.Second, wait.Race(sig.UntilFired(), wait.For(everyFrame)))),
		"tweens": wait.Loop(wait.Sequence(tween.To(x, 1, 40*ms, tween.OutBack), tween.FromTo(n, 0, 9, 40*ms, nil),
			tween.Color(c, color.NRGBA{A: 9}, 40*ms, nil))),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			for range 20 {
				r.Play(step)
			}
			hundredTicks := func() {
				for range 100 {
					sig.Fire()
					e.Fire(1)
					if name == "queues" {
						q.Push(1)
					}
					if err := r.Tick(frame); err != nil {
						t.Error(err)
					}
				}
			}
			assert.Zero(t, testing.AllocsPerRun(10, hundredTicks))
		})
	}
}
