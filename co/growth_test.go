package co_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestLostRacesLeaveNothingBehind(t *testing.T) {
	const perTick = 1000
	const tasks = 200_000
	r := testkit.New(t)
	var sig co.Signal
	r.Play(wait.Seconds(1e6)) // keeps the cancelled timers from ever coming first
	race := wait.Race(sig.UntilFired(), r.Play(wait.Forever()).UntilDone(), wait.Seconds(1e7), wait.Frame())
	r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
		r.Play(testkit.Deferring(func() {}, race))
		for range perTick - 1 {
			r.Play(race)
		}
	}))))
	r.Frames(10)
	heap, workers := testkit.LiveHeap(), testkit.Goroutines()
	r.Frames(tasks / perTick)
	assert.Less(t, testkit.LiveHeap()-heap, int64(tasks/2), "under half a byte for each")
	assert.Equal(t, workers, testkit.Goroutines())
}

func TestIdleGoroutinesAreGivenBack(t *testing.T) {
	for _, delay := range []int{0, 1, 100, 255} {
		r := testkit.New(t)
		r.Start(testkit.EveryFrame)
		r.Frames(delay)
		for range 100 {
			r.Start(testkit.OneFrame)
		}
		r.Frames(601)
		require.Equal(t, 1, testkit.Goroutines())
		require.NoError(t, r.Close())
	}
}

func TestDroppedGroupsAreCollected(t *testing.T) {
	const groups = 20_000
	r := testkit.New(t)
	r.Play(wait.Seconds(1e3))
	before := testkit.LiveHeap()
	for range groups {
		g := r.NewGroup().NewGroup()
		g.SetScale(2)
		g.Play(wait.Unscaled(wait.Duration(ms)))
		g.Play(wait.Race(wait.Seconds(1e6), wait.Frame()))
		r.Frames(1)
	}
	assert.Less(t, testkit.LiveHeap()-before, int64(groups))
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
	x, n, c, p := new(float64), new(int), new(color.NRGBA), new(image.Point)
	spring := &tween.Spring{Period: 50 * ms}
	clip := tween.NewClip(tween.Keys("x", x).At(0, 0, nil).At(90*ms, 1, tween.OutBack), tween.Cue("step", func() {}, 30*ms))
	for name, step := range map[string]wait.Instruction{
		"frames":   forever(wait.Frame),
		"machines": wait.ForMachine(new(testkit.FrameMachine)),
		"timers":   forever(func() wait.Instruction { return wait.Seconds(0.007) }),
		"signals":  forever(sig.UntilFired),
		"events":   wait.Loop(e.UntilFired(n)),
		"queues":   wait.Loop(q.Pop(n)),
		"nesting":  forever(func() wait.Instruction { return wait.For(testkit.OneFrame) }),
		"races":    wait.Loop(wait.Timeout(nil, time.Second, wait.Race(sig.UntilFired(), wait.For(testkit.EveryFrame)))),
		"tweens": wait.Loop(wait.Sequence(tween.To(x, 1, 40*ms, tween.OutBack), tween.FromTo(n, 0, 9, 40*ms, nil),
			tween.Color(c, color.NRGBA{A: 9}, 40*ms, nil))),
		"points": wait.Loop(wait.Sequence(tween.Move(p, image.Pt(9, 9), 40*ms, nil), tween.Shake(p, 5, 40*ms, 1),
			tween.Along(p, nil, 100, image.Pt(0, 0), image.Pt(3, 4), image.Pt(3, 9)))),
		"speeds":  wait.Loop(wait.Sequence(tween.FromTo(x, 0, 1, 40*ms, nil), tween.Toward(x, 9, 100), tween.Yoyo(x, 3, 40*ms, nil))),
		"springs": wait.Loop(wait.Sequence(spring.To(1), wait.Frame(), spring.To(0))),
		"follow":  (&tween.Spring{Period: time.Second}).Follow(func() float64 { return 5 }),
		"clip":    clip.Blend(time.Hour),
		"named":   wait.Loop(wait.Named("step", wait.UnlessSkipped(wait.Frame()))),
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t)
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
			assert.Zero(t, testkit.Allocations(hundredTicks))
		})
	}
}
