package co_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// A cinema has a key that skips.
type cinema struct {
	*testkit.Rig
	key co.Signal
}

func newCinema(t *testing.T) *cinema { return &cinema{Rig: testkit.New(t)} }

func (c *cinema) scene(steps ...wait.Instruction) wait.Instruction {
	return wait.Skippable(time.Hour, c.key.UntilFired(), wait.Sequence(steps...))
}

// tell notes the word, and whether a skip is under way.
func (c *cinema) tell(word string) wait.Instruction {
	return wait.Do(func() { c.Note(word, c.Skipping()) })
}

func TestASkippableSkipsOnlyItsStep(t *testing.T) {
	for name, press := range map[string]func(*cinema){
		"between ticks": func(c *cinema) { c.key.Fire() },
		"from a post":   func(c *cinema) { c.Post(c.key.Fire); c.Frames(1) },
		"from a timer":  func(c *cinema) { c.Play(wait.Sequence(wait.Duration(ms), wait.Do(c.key.Fire))); c.Frames(1) },
	} {
		t.Run(name, func(t *testing.T) {
			c, x := newCinema(t), 0.0
			task := c.Play(wait.Sequence(
				c.scene(tween.To(&x, 9, 5*time.Second, nil), wait.UnlessSkipped(c.Say("horn")), c.tell("cue"), wait.Duration(1234*ms)),
				wait.UnlessSkipped(c.tell("after")), wait.Seconds(1)))
			press(c)
			c.Expect("cue true", "after false")
			assert.Equal(t, 9.0, x)
			assert.Equal(t, 60, c.TicksUntilDone(task, frame), "what follows has all of its time")
		})
	}
}

func TestOnePressOfAPolledKeySkipsOneScene(t *testing.T) {
	c, pressed := newCinema(t), false
	scene := func(name string) wait.Instruction {
		return wait.Skippable(time.Hour, wait.Until(func() bool { return pressed }), c.After(wait.Seconds(9), name))
	}
	c.Play(wait.Sequence(scene("first"), scene("second"), scene("third"), scene("fourth")))
	for _, name := range []string{"first", "second"} {
		pressed = true
		c.Frames(1)
		pressed = false
		c.Frames(1)
		c.Expect(name)
	}
	pressed = true
	c.Frames(1)
	c.Expect("third")
	c.Frames(1)
	c.Expect("fourth")
}

func TestATriggerBeginsOnlyOnceItsStepWaits(t *testing.T) {
	c := newCinema(t)
	trigger := wait.Sequence(c.Say("trigger"), wait.Forever())
	c.Play(wait.Skippable(time.Hour, trigger, c.Say("at once")))
	c.Play(wait.Skippable(time.Hour, trigger, wait.Sequence(c.Say("step"), wait.Frame())))
	c.Expect("at once", "step", "trigger")
	assert.PanicsWithValue(t, "wait.Skippable: limit is -1ns: pass the most time that may be skipped, such as time.Hour",
		func() { wait.Skippable(-1, trigger, trigger) })
}

func TestATriggerRunsInNoSkipAndBeginsAgainAfterOne(t *testing.T) {
	for name, skip := range map[string]func(*co.Group, *co.Task){
		"of its task":  func(_ *co.Group, task *co.Task) { task.Skip(5 * time.Second) },
		"of its group": func(g *co.Group, _ *co.Task) { g.Skip(5 * time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCinema(t)
			g := c.NewGroup()
			trigger := wait.Sequence(c.tell("listens"), c.Guarded("cut", wait.Seconds(1)))
			skip(g, g.Play(wait.Skippable(time.Hour, trigger, c.After(wait.Seconds(60), "over"))))
			c.Expect("listens false", "cut", "listens false")
			c.Frames(60)
			c.Expect("cut", "over")
		})
	}
}

func TestATriggerBeginsAgainWhenItsSkipFallsShort(t *testing.T) {
	c := newCinema(t)
	var door co.Signal
	c.Play(wait.Skippable(10*time.Second, c.key.UntilFired(), wait.Sequence(
		c.After(wait.Seconds(15), "walked"), door.UntilFired(), wait.UnlessSkipped(c.Say("creak")), c.After(wait.Seconds(5), "in"))))
	c.key.Fire()
	c.key.Fire() // the same press, as far as it can tell
	c.Expect()
	c.Frames(1)
	c.key.Fire()
	c.Expect("walked")
	door.Fire()
	c.Frames(1)
	c.key.Fire()
	c.Expect("creak", "in")
}

func TestASkippableStopsOnlyThePromptsInsideItsStep(t *testing.T) {
	c := newCinema(t)
	prompt := func(name string) wait.Instruction { return wait.UnlessSkipped(c.Guarded(name, wait.Forever())) }
	task := c.Play(wait.All(prompt("beside"), wait.UnlessSkipped(c.After(c.scene(wait.All(prompt("inside"))), "around"))))
	c.key.Fire()
	c.Expect("inside", "around")
	task.Skip(time.Hour)
	c.Expect("beside")
}

func TestOtherBranchesAndTimeoutsPassTheTimeOfASkippable(t *testing.T) {
	c, x, timedOut := newCinema(t), 0.0, false
	task := c.Play(wait.All(c.scene(wait.Seconds(3)), tween.To(&x, 240, 4*time.Second, nil), c.After(wait.Frames(200), "frames")))
	c.key.Fire()
	c.Frames(1)
	assert.InDelta(t, 181, x, 1e-6)
	assert.Equal(t, 59, c.TicksUntilDone(task, frame))
	c.Expect("frames")

	task = c.Play(wait.Sequence(wait.Timeout(&timedOut, 2*time.Second, c.scene(wait.Seconds(3))), c.tell("after"), wait.Seconds(1)))
	c.key.Fire()
	c.Expect("after false")
	assert.True(t, timedOut)
	assert.Equal(t, 60, c.TicksUntilDone(task, frame))
}

func TestASkipLastsUntilEveryTriggeredStepHasEnded(t *testing.T) {
	c := newCinema(t)
	var other co.Signal
	c.Play(wait.All(
		wait.Sequence(c.scene(wait.Seconds(2)), c.tell("short")),
		wait.Sequence(c.scene(wait.Seconds(5)), c.tell("long")),
		wait.Sequence(wait.Skippable(time.Hour, other.UntilFired(), wait.Seconds(9)), c.tell("not asked")),
	))
	c.key.Fire()
	c.Expect("short true", "long false")
	c.Frames(1)
	other.Fire()
	c.Expect("not asked false")
}

func TestAnInnerSkippableLeavesTheRestOfTheOuter(t *testing.T) {
	c := newCinema(t)
	var next co.Signal
	line := func(name string) wait.Instruction {
		return c.After(wait.Skippable(time.Hour, next.UntilFired(), wait.Seconds(9)), name)
	}
	c.Play(c.scene(line("one"), line("two"), line("three")))
	next.Fire()
	c.Expect("one")
	c.Frames(1)
	c.key.Fire()
	c.Expect("two", "three")
}

func TestSkipExtendsTheSkipOfASkippable(t *testing.T) {
	c := newCinema(t)
	var task *co.Task
	extend := wait.Do(func() { task.Skip(time.Minute) })
	task = c.Play(wait.All(wait.UnlessSkipped(c.Guarded("prompt", wait.Forever())),
		wait.Sequence(wait.Skippable(2*time.Second, c.key.UntilFired(), wait.Sequence(wait.Seconds(1), extend)), wait.Seconds(30), c.tell("rest"))))
	c.key.Fire()
	c.Expect("prompt", "rest true")
	assert.True(t, task.Done())
}

func TestASkippableWaitsForRealWork(t *testing.T) {
	for _, extended := range []bool{false, true} {
		r, woken := newSleepyRig(t)
		c, release := &cinema{Rig: r}, make(chan struct{})
		load := wait.Go(func(context.Context) error { <-release; return nil })
		task := c.Play(wait.All(wait.UnlessSkipped(c.Guarded("prompt", wait.Forever())),
			wait.Sequence(c.scene(wait.Seconds(5), wait.All(load, wait.Sequence(wait.Frame(), c.tell("meanwhile"))), wait.Seconds(5)),
				c.tell("after"))))
		c.key.Fire()
		c.Frames(1)
		c.Expect("meanwhile false")
		want := "after false"
		if extended {
			task.Skip(time.Hour)
			c.Expect("prompt")
			want = "after true"
		}
		close(release)
		<-woken
		c.Frames(1)
		c.Expect(want)
	}
}

func TestASkipThatEndsInTheMiddleOfATickLosesNoBranch(t *testing.T) {
	for name, each := range map[string]wait.Instruction{
		"a frame": wait.Frame(), "the last stage": wait.EndOfTick(), "a timer": wait.Duration(frame), "a tween": wait.Over(frame, func(float64) {}),
	} {
		t.Run(name, func(t *testing.T) {
			c := newCinema(t)
			var done co.Signal
			counts := make([]int, 3)
			count := func(i int) wait.Instruction {
				return co.Call(func(await co.Await) {
					for {
						await(each)
						if counts[i]++; i == 1 && counts[i] == 10 {
							done.Fire()
						}
					}
				})
			}
			c.Play(wait.All(count(0), count(1), count(2), c.scene(done.UntilFired())))
			c.key.Fire()
			require.Equal(t, 10, counts[1])
			before := slices.Clone(counts)
			c.Frames(5)
			assert.Equal(t, []int{15, 15}, counts[:2])
			assert.GreaterOrEqual(t, counts[2], before[2]+5)
		})
	}
}

func TestAStepThatEndsBeforeItsSkipRunsSkipsNothing(t *testing.T) {
	c := newCinema(t)
	task := c.Play(wait.Sequence(wait.Skippable(time.Hour, wait.Duration(ms), wait.Duration(2*ms)), wait.UnlessSkipped(c.tell("after")), wait.Seconds(1)))
	c.Frames(1)
	c.Expect("after false")
	assert.False(t, task.Done())
}

func TestAFailureOfEitherPartEndsASkippable(t *testing.T) {
	c, broken := newCinema(t), errors.New("broken")
	var errs [2]error
	c.Play(wait.Try(&errs[0], wait.Skippable(time.Hour, wait.Fail(broken), c.Guarded("step", wait.Forever()))))
	task := c.Play(wait.Sequence(wait.Try(&errs[1], c.scene(wait.Seconds(1), wait.Fail(broken))), c.tell("after"), wait.Seconds(1)))
	c.key.Fire()
	c.Expect("step", "after false")
	assert.Equal(t, [2]error{broken, broken}, errs)
	assert.False(t, task.Done())
}

func TestSkippingCoversTheWholeScheduler(t *testing.T) {
	c := newCinema(t)
	g := c.NewGroup()
	inner := g.Play(wait.Seconds(9))
	g.Play(wait.Sequence(inner.UntilDone(), c.tell("woken by the end of an inner skip"), wait.Frame(), wait.Do(c.key.Fire)))
	g.Play(wait.Sequence(wait.UnlessSkipped(testkit.Deferring(func() { c.Note("clean-up", g.Skipping()) }, wait.Forever())),
		wait.Frame(), wait.Do(func() { inner.Skip(time.Hour) })))
	c.Play(wait.Sequence(c.key.UntilFired(), c.tell("outsider"), g.UntilIdle(), c.tell("afterwards")))
	c.Play(wait.Sequence(wait.Do(func() { g.Skip(time.Hour) }), c.tell("only asked")))
	c.Expect("only asked false", "clean-up true", "woken by the end of an inner skip true", "outsider true", "afterwards false")
}

func TestAQueueShowsItsValuesWithoutGivingThemUp(t *testing.T) {
	r := testkit.New(t)
	var q co.Queue[int]
	all := q.All()
	for n := range 4 {
		q.Push(n)
	}
	r.Play(q.Pop(nil))
	var seen []int
	for n := range all {
		seen = append(seen, n)
		r.Play(q.Pop(nil))
		q.Push(n * 10)
	}
	assert.Equal(t, []int{1, 2, 3}, seen)
	assert.Equal(t, []int{10, 20, 30}, slices.Collect(all))
}
