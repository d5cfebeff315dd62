package co_test

import (
	"context"
	"fmt"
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

func TestASkipWorksFromAPauseMenu(t *testing.T) {
	r := testkit.New(t)
	world := r.NewGroup()
	scene := world.NewGroup()
	held := scene.NewGroup()
	scene.Play(r.After(wait.Sequence(wait.Frames(30), wait.Seconds(1)), "over"))
	held.Play(r.After(wait.Frame(), "held"))
	world.SetScale(0)
	world.Pause()
	held.Pause()
	scene.Pause()
	scene.Skip(time.Hour)
	r.Expect("over")
	assert.Equal(t, 1, held.Len(), "a pause below holds")
	assert.Equal(t, []time.Duration{0, 1500 * ms}, []time.Duration{world.Now(), scene.Now()})
}

func TestASkipEnds(t *testing.T) {
	for name, c := range map[string]struct {
		step wait.Instruction
		want time.Duration
	}{
		"the instant that its last task does": {wait.Duration(1234 * ms), 1234 * ms},
		"at its limit":                        {wait.Loop(wait.Frame()), 5005 * ms},
		"when nothing is left to wait for":    {wait.Sequence(wait.Frames(60), wait.Forever()), time.Second},
	} {
		r := testkit.New(t)
		g := r.NewGroup()
		g.Play(c.step)
		g.Skip(5005 * ms)
		assert.Equal(t, c.want, g.Now(), name)
		assert.Zero(t, r.Now(), name)
		assert.Zero(t, r.Frame(), name)
	}
}

func TestFramesInWhichOnlyTimersWaitCostASkipNothing(t *testing.T) {
	r := testkit.New(t)
	const century = 100 * 365 * 24 * time.Hour
	task := r.Play(wait.Duration(century))
	task.Skip(2 * century)
	assert.True(t, task.Done())
}

func TestATasksSkipLeavesWhatItStarts(t *testing.T) {
	r := testkit.New(t)
	task := r.Play(wait.Sequence(wait.Do(func() { r.Play(r.After(wait.Seconds(1), "child")) }), r.After(wait.Seconds(5), "parent")))
	r.Post(func() { r.Note("post") })
	task.Skip(time.Hour)
	r.Expect("parent")
	r.Pass(time.Second)
	r.Expect("child", "post")
}

func TestASkipPassesNoTimeOverRealWork(t *testing.T) {
	r, woken := newSleepyRig(t)
	g, release := r.NewGroup(), make(chan struct{})
	var timedOut bool
	load := wait.Go(func(context.Context) error { <-release; return nil })
	g.Play(wait.Sequence(wait.Seconds(5), wait.Timeout(&timedOut, time.Second, load), r.After(wait.Seconds(5), "over")))
	g.Skip(10020 * ms) // too little if the ordinary ticks counted
	r.Frames(3)
	assert.Equal(t, 5050*ms, g.Now())

	g.Pause()
	close(release)
	<-woken
	in, ok := r.NextTick()
	assert.True(t, ok && in == 0)
	r.Frames(1)
	r.Expect("over")
	assert.False(t, timedOut)
}

func TestUnlessSkipped(t *testing.T) {
	r := testkit.New(t)
	var yes co.Signal
	answer, winner := 7, 7
	task := r.Play(wait.Sequence(
		wait.UnlessSkipped(r.Guarded("prompt closed", wait.Select(&answer, yes.UntilFired()))),
		wait.UnlessSkipped(r.Say("sound")),
		wait.Select(&winner, wait.Seconds(1), wait.UnlessSkipped(wait.Forever())),
	))
	task.Skip(time.Hour)
	r.Expect("prompt closed")
	assert.Equal(t, []int{7, 1}, []int{answer, winner})
	assert.NoError(t, task.Err())
}

func TestATaskThatSkipsWithoutEndIsARunaway(t *testing.T) {
	r := testkit.New(t, co.MaxSteps(100))
	var again wait.Instruction
	again = wait.Sequence(wait.Frame(), wait.Do(func() { r.Play(again).Skip(time.Hour) }))
	r.Play(again)
	assert.ErrorIs(t, r.Tick(frame), co.ErrRunaway)
	r.StopAll()
	assert.Panics(t, func() { r.NewGroup().Skip(-1) })
}

// A cutscene is a random program with no input.
type cutscene struct {
	*testkit.Rig
	group, slow *co.Group
	cue         co.Signal
	x           [2]float64
}

// A part builds the same step for each play.
type part func(*cutscene) wait.Instruction

func drawPart(t *rapid.T, depth int) part {
	n := rapid.IntRange(0, 5).Draw(t, "n")
	d := time.Duration(rapid.IntRange(0, 300).Draw(t, "ms")) * ms
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		kind := rapid.IntRange(0, 6).Draw(t, "kind")
		return func(c *cutscene) wait.Instruction {
			return wait.Sequence([]wait.Instruction{
				wait.Duration(d), wait.Frames(n), wait.EndOfTick(), tween.To(&c.x[n%2], float64(n), d, tween.OutBack),
				wait.Timeout(nil, d, c.cue.UntilFired()), wait.Do(c.cue.Fire),
				wait.Timeout(nil, d, wait.Until(func() bool { return c.x[0] > 2 })),
			}[kind], wait.Do(func() { c.Note(kind, c.group.Now(), c.slow.Now(), c.x) }))
		}
	}
	kind, a, b := rapid.IntRange(0, 8).Draw(t, "kind"), drawPart(t, depth-1), drawPart(t, depth-1)
	return func(c *cutscene) wait.Instruction {
		a, b := a(c), b(c)
		return []wait.Instruction{
			wait.Sequence(a, b), wait.All(a, b), wait.Race(a, b), wait.Timeout(nil, d, a), wait.Repeat(n%3, a),
			co.Call(func(await co.Await) { defer c.Note("cleanup"); await(a); await(b) }),
			wait.Sequence(wait.Do(func() { c.slow.Play(a) }), b), c.slow.ScaleDuring(0.5, a), wait.Unscaled(a),
		}[kind]
	}
}

func TestASkipEndsAsPlayDoesAndMovesNothingElse(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		parts := []part{drawPart(rt, 3), drawPart(rt, 3)}
		skipAt := rapid.IntRange(0, 40).Draw(rt, "frame")
		play := func(by string) []string {
			c := &cutscene{Rig: testkit.New(t)}
			c.group = c.NewGroup()
			c.slow = c.group.NewGroup()
			c.slow.SetScale(0.75)
			skip := wait.Sequence(wait.Frames(skipAt), wait.Do(func() { c.group.Skip(time.Hour) }))
			outside, outsideFrames := 0.0, 0
			c.Play(wait.All(tween.To(&outside, 3600*60, time.Hour, nil), wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { outsideFrames++ })))))
			for _, p := range parts {
				c.group.Play(p(c))
			}
			switch by {
			case "a task":
				c.Play(skip)
			case "itself":
				c.group.Play(skip)
			}
			for frames := 0; c.group.Len() > 0; frames++ {
				if by == "outside" && frames == skipAt {
					c.group.Skip(time.Hour)
					break
				}
				c.Frames(1)
			}
			require.Zero(rt, c.group.Len())
			if by != "" {
				require.LessOrEqual(rt, outsideFrames, skipAt)
			}
			require.EqualValues(rt, c.Frame(), outsideFrames)
			require.InDelta(rt, outsideFrames, outside, 1e-3)
			require.NoError(rt, c.Close())
			return append(c.Log, fmt.Sprint(c.x))
		}
		played := play("")
		for _, by := range []string{"outside", "a task", "itself"} {
			require.Equal(rt, played, play(by), by)
		}
	})
}
