package co_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// A sceneWithActors is a scene in one group, whose actors are in another.
type sceneWithActors struct {
	*cotest.Harness
	scenes, actors *co.Group
	key            co.Signal
	x              float64
	task           *co.Task
}

func newSceneWithActors(t *testing.T) *sceneWithActors {
	c := &sceneWithActors{Harness: cotest.New(t)}
	c.scenes, c.actors = c.NewGroup(), c.NewGroup()
	return c
}

func (c *sceneWithActors) play(steps ...wait.Instruction) {
	c.task = c.scenes.Play(wait.Skippable(time.Hour, c.key.UntilFired(), wait.Sequence(steps...)))
}

func (c *sceneWithActors) starts(step wait.Instruction) wait.Instruction {
	return wait.Do(func() { c.actors.Play(step) })
}

// walk covers 100 in a second.
func (c *sceneWithActors) walk(seconds float64) wait.Instruction {
	return tween.To(&c.x, 100*seconds, time.Duration(seconds*float64(time.Second)), nil)
}

func (c *sceneWithActors) skipAfter(d time.Duration) {
	c.Advance(d)
	c.key.Fire()
}

func TestASkippableCarriesTheTasksThatItsStepStarted(t *testing.T) {
	second := wait.Seconds(1)
	for name, test := range map[string]struct {
		steps func(c *sceneWithActors) []wait.Instruction
		want  float64
	}{
		"one that ends in the skip": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.walk(2)), wait.Seconds(3)}
		}, 200},
		"one that outlasts it": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.walk(10)), wait.Seconds(3)}
		}, 300},
		"one that is started in it": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{second, c.starts(c.walk(10)), second}
		}, 100},
		"a task's task, after the first has ended": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.starts(wait.Sequence(second, c.starts(c.walk(10))))), wait.Seconds(3)}
		}, 200},
		"one from a branch of an inner Skippable that has ended": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{wait.Skippable(0, wait.Forever(), wait.All(c.starts(c.walk(10)))), second}
		}, 100},
		"one that it waits for": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.walk(4)), c.actors.UntilIdle()}
		}, 400},
		"one whose steps are UnlessSkipped": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(wait.Sequence(wait.UnlessSkipped(second), wait.UnlessSkipped(c.walk(10)))), wait.Seconds(3)}
		}, 200},
		"one that counts frames": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(wait.Sequence(wait.Frames(60), c.walk(10))), wait.Seconds(3)}
		}, 200},
		"one beside a goroutine that never ends": {func(c *sceneWithActors) []wait.Instruction {
			never := wait.Go(func(ctx context.Context) error { <-ctx.Done(); return nil })
			return []wait.Instruction{c.starts(wait.All(never, c.walk(10))), wait.Seconds(3)}
		}, 300},
		"under a scale that changes": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.walk(10)), second, c.actors.ScaleDuring(0.5, second), second}
		}, 250},
		"under a pause that comes and goes": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(c.walk(10)), second, c.actors.PauseDuring(second), second}
		}, 200},
		"unscaled": {func(c *sceneWithActors) []wait.Instruction {
			return []wait.Instruction{c.starts(wait.Unscaled(c.walk(10))), c.actors.ScaleDuring(0, second)}
		}, 100},
		"beside another skip": {func(c *sceneWithActors) []wait.Instruction {
			other := c.Play(wait.Seconds(50))
			return []wait.Instruction{c.starts(c.walk(10)), second, wait.Do(func() { other.Skip(time.Hour) }), second}
		}, 200},
	} {
		t.Run(name, func(t *testing.T) {
			for _, skipped := range []bool{false, true} {
				c := newSceneWithActors(t)
				c.play(test.steps(c)...)
				if skipped {
					c.skipAfter(100 * time.Millisecond)
					require.True(t, c.task.Done())
				}
				for !c.task.Done() {
					c.Frames(1)
				}
				require.NoError(t, c.Tick(0))
				assert.InDelta(t, test.want, c.x, 1e-6, "skipped: %v", skipped)
			}
		})
	}
}

func TestWhatASkippableDoesNotCarry(t *testing.T) {
	t.Run("a task that was started before its step, or by its trigger", func(t *testing.T) {
		c := newSceneWithActors(t)
		y := 0.0
		c.scenes.Play(wait.Sequence(c.starts(c.walk(10)), wait.Skippable(time.Hour,
			wait.Sequence(c.starts(tween.To(&y, 1000, 10*time.Second, nil)), c.key.UntilFired()), wait.Seconds(3))))
		c.skipAfter(time.Second)
		require.Equal(t, 0, c.scenes.Len())
		assert.InDelta(t, 100, c.x, 1e-6)
		assert.InDelta(t, 100, y, 1e-6)
	})
	t.Run("a paused task", func(t *testing.T) {
		c := newSceneWithActors(t)
		c.play(c.starts(c.walk(10)), wait.Seconds(3))
		c.Advance(time.Second)
		c.actors.Pause()
		c.key.Fire()
		c.actors.Resume()
		c.Advance(time.Second)
		assert.InDelta(t, 200, c.x, 1e-6)
	})
	t.Run("the scale of a group that the skipped task is in too", func(t *testing.T) {
		c := newSceneWithActors(t)
		c.play(c.starts(c.walk(10)), wait.Seconds(3))
		c.SetScale(0.25)
		c.skipAfter(0)
		c.Advance(4 * time.Second)
		assert.InDelta(t, 400, c.x, 1e-6, "300 in the skip, and 100 at a quarter of the speed")
	})
	t.Run("an idle loop, once the skipped task waits for the player", func(t *testing.T) {
		c := newSceneWithActors(t)
		var answer co.Signal
		turns := 0
		c.play(c.starts(wait.Loop(wait.Sequence(wait.Seconds(1), wait.Do(func() { turns++ })))), wait.Seconds(2.5), answer.UntilFired())
		c.skipAfter(0)
		assert.False(t, c.Skipping())
		assert.Equal(t, 2, turns)
		c.Advance(time.Second)
		assert.Equal(t, 3, turns)
	})
}
