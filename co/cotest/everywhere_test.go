package cotest_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

func TestFinishWaitsForAGoroutineBehindRecv(t *testing.T) {
	h, ch, got := cotest.New(t), make(chan int), 0
	time.AfterFunc(50*time.Millisecond, func() { ch <- 7 })
	h.Play(wait.Recv(&got, nil, ch))
	h.Finish(time.Minute)
	assert.Equal(t, 7, got)
}

func TestSkipEverywhereVisitsEachMomentAndTheFrameBefore(t *testing.T) {
	var skippedAt []time.Duration
	var g *co.Group
	cotest.SkipEverywhere(t, time.Minute, func(scene *co.Group) {
		g = scene
		g.Play(wait.Sequence(wait.Frames(30), wait.Frames(30), wait.Frames(1)))
		g.Play(wait.UnlessSkipped(co.Call(func(await co.Await) {
			defer func() { skippedAt = append(skippedAt, g.Now().Round(time.Second/60)/(time.Second/60)) }()
			await(wait.Forever())
		})))
	}, func() {})
	assert.Subset(t, skippedAt, []time.Duration{0, 29, 30, 59, 60})
	assert.Less(t, len(skippedAt), 10)
}

func TestSkipEverywhereNamesTheFrameAndTheLine(t *testing.T) {
	assert.Regexp(t, `(?s)unpaid.*skipped.* frame 0.*everywhere_test.go:\d+`, failuresOf(func(t testing.TB) {
		var paid bool
		cotest.SkipEverywhere(t, time.Minute, func(g *co.Group) {
			paid = false
			g.Start(co.Script(func(await co.Await) {
				await(wait.UnlessSkipped(wait.Sequence(wait.Seconds(0.5), wait.Do(func() { paid = true }))))
			}))
		}, func() {
			if !paid {
				t.Errorf("unpaid")
			}
		})
	}))
	assert.Contains(t, failuresOf(func(t testing.TB) {
		cotest.SkipEverywhere(t, time.Second, func(g *co.Group) { g.Play(wait.Loop(wait.Frame())) }, func() {})
	}), "the limit is 1s")
}

func TestSaveEverywhereFindsARewardThatIsPaidTwice(t *testing.T) {
	try := func(reward func(pay wait.Instruction) wait.Instruction) string {
		return failuresOf(func(t testing.TB) {
			type state struct {
				Gold     int
				Progress save.Progress
			}
			var game state
			cotest.SaveEverywhere(t, time.Minute, func(g *co.Group, saved []byte) func() []byte {
				game = state{}
				if saved != nil {
					require.NoError(t, json.Unmarshal(saved, &game))
				}
				g.Play(save.Run(&game.Progress, co.Call(func(await co.Await) {
					await(save.Timer("intro", time.Second))
					await(reward(wait.Do(func() { game.Gold++ })))
				})))
				return func() []byte {
					data, err := json.Marshal(game)
					require.NoError(t, err)
					return data
				}
			}, func() {
				if game.Gold != 1 {
					t.Errorf("gold is %d", game.Gold)
				}
			})
		})
	}
	assert.Empty(t, try(func(pay wait.Instruction) wait.Instruction {
		return wait.Sequence(save.Step("pay", pay), wait.Seconds(1))
	}))
	assert.Regexp(t, `(?s)gold is 2.*saved.* frame 60.*everywhere_test.go:\d+`,
		try(func(pay wait.Instruction) wait.Instruction {
			return save.Step("pay", wait.All(pay, wait.Seconds(1)))
		}))
}
