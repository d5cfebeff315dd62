package cotest_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

type fight struct {
	Progress     save.Progress
	Health, Gold int
}

func (f *fight) alive() bool { return f.Health > 0 }

func (f *fight) turn() wait.Instruction {
	const length = 100 * time.Millisecond
	swing := tween.NewClip(tween.Cue("hit", func() { f.Health-- }, length/2), tween.Lasts(length))
	return wait.Sequence(save.Clip("swing", swing.FromStart()), save.Step("loot", wait.Do(func() { f.Gold++ })))
}

// saveEverywhere requires a fight to end with 3 gold, and returns how often it was checked.
func saveEverywhere(t testing.TB, script func(*fight) wait.Instruction) (checks int) {
	var f *fight
	cotest.SaveEverywhere(t, time.Minute, func(g *co.Group, saved []byte) func() []byte {
		f = &fight{Health: 3}
		if saved != nil {
			require.NoError(t, json.Unmarshal(saved, f))
		}
		g.Play(save.Run(&f.Progress, script(f)))
		return func() []byte {
			data, err := json.Marshal(f)
			require.NoError(t, err)
			return data
		}
	}, func() {
		checks++
		if f.Gold != 3 {
			t.Errorf("gold is %d", f.Gold)
		}
	})
	return checks
}

func TestSaveEverywhereNamesWhereTheLoadedGameLeftThePath(t *testing.T) {
	for want, script := range map[string]func(*fight) wait.Instruction{
		`at step "turn" (number 3), which was under way and was not finished`: func(f *fight) wait.Instruction {
			return co.Call(func(await co.Await) {
				for f.alive() {
					await(save.Step("turn", f.turn()))
				}
			})
		},
		`at step "battle" > "turn 1" > "bonus", which only the loaded game began`: func(f *fight) wait.Instruction {
			return save.While("battle", f.alive, co.Call(func(await co.Await) {
				if f.Health == 2 && f.Gold == 0 {
					await(save.Step("bonus", wait.Do(func() { f.Gold++ })))
				}
				await(f.turn())
			}))
		},
		`at step "reward", which it never began`: func(f *fight) wait.Instruction {
			return co.Call(func(await co.Await) {
				won := false
				await(save.Step("fight", wait.Do(func() { won = true })))
				await(save.Timer("cheer", time.Second))
				if won {
					await(save.Step("reward", wait.Do(func() { f.Gold = 3 })))
				}
			})
		},
		"began the same steps as the played one": func(f *fight) wait.Instruction {
			return save.Step("pay", wait.All(wait.Do(func() { f.Gold += 3 }), wait.Frames(2)))
		},
	} {
		assert.Contains(t, failuresOf(func(t testing.TB) { saveEverywhere(t, script) }), want)
	}
}

func setShort(t *testing.T, short bool) {
	was := testing.Short()
	require.NoError(t, flag.Set("test.short", fmt.Sprint(short)))
	t.Cleanup(func() { require.NoError(t, flag.Set("test.short", fmt.Sprint(was))) })
}

type loggingT struct {
	testing.TB
	log string
}

func (t *loggingT) Logf(format string, args ...any) { t.log += fmt.Sprintf(format, args...) }

func TestSaveEverywhereTriesASampleUnderShort(t *testing.T) {
	restless := func(pay func(*fight) wait.Instruction) func(*fight) wait.Instruction {
		return func(f *fight) wait.Instruction {
			script := wait.Sequence(save.Timer("before", 2*time.Second), pay(f), save.Timer("after", 2*time.Second))
			return wait.Race(script, wait.Loop(wait.Frame()))
		}
	}
	right := restless(func(f *fight) wait.Instruction { return save.Step("pay", wait.Do(func() { f.Gold += 3 })) })
	wrongForAFrame := restless(func(f *fight) wait.Instruction {
		return save.Step("pay", wait.All(wait.Do(func() { f.Gold += 3 }), wait.Duration(time.Millisecond)))
	})

	setShort(t, false)
	full := &loggingT{TB: t}
	assert.Equal(t, 1+241, saveEverywhere(full, right))
	assert.Empty(t, full.log)

	setShort(t, true)
	sampled := &loggingT{TB: t}
	assert.Equal(t, 1+64, saveEverywhere(sampled, right))
	assert.Contains(t, sampled.log, "a sample of 64 of the 241 moments")
	assert.Contains(t, failuresOf(func(t testing.TB) { saveEverywhere(&loggingT{TB: t}, wrongForAFrame) }), "frame 120",
		"the frames in which steps begin and end are tried first")
}

// skippableFight has every sort of step inside and around a Skippable.
func skippableFight(f *fight, trigger wait.Instruction) wait.Instruction {
	skippable := func(step wait.Instruction) wait.Instruction { return wait.Skippable(time.Hour, trigger, step) }
	return wait.Sequence(
		skippable(wait.Sequence(save.Step("prompt", wait.UnlessSkipped(wait.Frames(5))), save.Timer("intro", time.Second/4))),
		skippable(save.If("ambush", func() bool { return f.Health == 3 }, f.turn())),
		save.While("battle", f.alive, skippable(f.turn())),
	)
}

func TestAScriptWithSkippablesIsSavedAndSkippedEverywhere(t *testing.T) {
	var never co.Signal
	for name, trigger := range map[string]wait.Instruction{
		"a signal that never fires": never.UntilFired(),
		"a key that is never down":  wait.Until(func() bool { return false }),
		"a key that is held":        wait.Until(func() bool { return true }),
		"a press after two frames":  wait.Frames(2),
		"a press in the first hit":  wait.Duration(70 * time.Millisecond),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Greater(t, saveEverywhere(t, func(f *fight) wait.Instruction { return skippableFight(f, trigger) }), 3)

			var f *fight
			cotest.SkipEverywhere(t, time.Minute, func(g *co.Group) {
				f = &fight{Health: 3}
				prompt := wait.Skippable(time.Hour, trigger, wait.UnlessSkipped(wait.Forever()))
				g.Play(wait.Sequence(prompt, save.Run(&f.Progress, skippableFight(f, trigger))))
			}, func() { assert.Equal(t, [2]int{0, 3}, [2]int{f.Health, f.Gold}) })
		})
	}
}

func TestASceneWithNoCoroutineOutlastsTheTrimmingOfGoroutines(t *testing.T) {
	checks := 0
	cotest.SkipEverywhere(t, time.Minute, func(g *co.Group) { g.Play(wait.Seconds(30)) }, func() { checks++ })
	assert.Equal(t, 4, checks)
}
