package save_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func siege(g *game) wait.Instruction {
	wave := save.Step("wave", wait.Sequence(save.Timer("rest", time.Second), g.Say("spawn")))
	return wait.Race(wait.Loop(wave), save.Timer("dawn", 3*time.Second))
}

func TestTimersThatFallDueTogetherKeepTheirOrder(t *testing.T) {
	for at := time.Duration(0); at < 3*time.Second; at += 250 * ms {
		before := begin(t, nil, siege)
		before.Pass(at)
		saved := before.save()
		assert.Equal(t, at >= 2*time.Second, containsOrder(saved), "only a save with equal times left has the order: %s", saved)
		after := begin(t, saved, siege)
		after.Pass(time.Hour)
		assert.Len(t, append(before.Log, after.Log...), 2, "loaded at %v", at)
	}
}

func TestAStoppedRunKeepsTheOrder(t *testing.T) {
	g := begin(t, nil, siege)
	g.Pass(2500 * ms)
	g.Expect("spawn", "spawn")
	g.task.Stop()
	loaded := begin(t, g.save(), siege)
	g.Play(save.Run(&g.progress, siege(g)))
	for _, g := range []*game{g, loaded} {
		g.Pass(time.Hour)
		g.Expect()
	}
}

func TestTimersOnClocksOfTwoSpeedsKeepTheirOrder(t *testing.T) {
	script := func(g *game) wait.Instruction {
		g.SetScale(2)
		second := wait.Sequence(save.Timer("a", time.Second), save.Timer("b", time.Second), g.effect("second"))
		return wait.All(second, wait.Sequence(wait.Unscaled(save.Timer("c", time.Second)), g.effect("first")))
	}
	g := begin(t, nil, script)
	g.Pass(750 * ms)
	g.Pause()
	g = begin(t, g.save(), script)
	g.Pass(250 * ms)
	g.Expect("first", "second")
}

// slowed has two timers that fall due together after a second, on clocks of two speeds.
func slowed(scale float64, scaledFirst bool) func(*game) wait.Instruction {
	return func(g *game) wait.Instruction {
		g.SetScale(scale)
		branches := map[bool]wait.Instruction{
			true:  wait.Sequence(save.Timer("a", time.Duration(scale*float64(time.Second))), g.effect("scaled")),
			false: wait.Sequence(wait.Unscaled(save.Timer("b", time.Second)), g.effect("unscaled")),
		}
		return wait.All(branches[scaledFirst], branches[!scaledFirst])
	}
}

func TestRoundingDoesNotSwapTimersOfTwoSpeeds(t *testing.T) {
	for _, scale := range []float64{0.5, 0.25, 2, 3} {
		for scaledFirst, want := range map[bool][]string{true: {"scaled", "unscaled"}, false: {"unscaled", "scaled"}} {
			script := slowed(scale, scaledFirst)
			for frames := range 12 {
				g := begin(t, nil, script)
				g.Frames(frames)
				loaded := begin(t, begin(t, g.save(), script).save(), script)
				g.task.Stop()
				g.Play(save.Run(&g.progress, script(g)))
				for _, g := range []*game{g, loaded} {
					g.Frames(59 - frames)
					g.Expect()
					g.Frames(1)
					g.Expect(want...)
				}
			}
		}
	}
}

func TestATimerThatWasDueAtTheSaveWaitsForTheOtherBranches(t *testing.T) {
	var saved []byte
	script := func(g *game) wait.Instruction {
		g.Play(wait.Sequence(wait.Seconds(1), wait.Do(func() { saved = g.save() })))
		bell := new(co.Signal)
		return wait.All(wait.Sequence(save.Timer("rest", time.Second), wait.Do(bell.Fire)), g.After(bell.UntilFired(), "heard"))
	}
	begin(t, nil, script).Pass(time.Second)
	g := begin(t, saved, script)
	g.Pass(0)
	g.Expect("heard")
}

// A wrapper may put Named and Unscaled around an instruction.
type wrapper func(wait.Instruction) wait.Instruction

// drawTies draws a script whose Timers, Timeouts and cues all fall on tenths of a second.
func drawTies(t *rapid.T, name string, depth int) func(*game, wrapper) wait.Instruction {
	kind, length := rapid.IntRange(0, 8).Draw(t, "kind"), time.Duration(rapid.IntRange(1, 3).Draw(t, "length"))*100*ms
	if depth == 0 || kind == 0 {
		return func(g *game, d wrapper) wait.Instruction {
			if kind%3 == 2 {
				return d(save.Clip(name, d(tween.NewClip(g.cue(name+" early", 100*ms), g.cue(name, length)).FromStart())))
			}
			return d(save.Step(name, d(wait.Sequence(d(save.Timer("rest", length)), d(save.Step("say", d(g.Say(name))))))))
		}
	}
	first, second := drawTies(t, name+"a", depth-1), drawTies(t, name+"b", depth-1)
	return func(g *game, d wrapper) wait.Instruction {
		a, b := first(g, d), second(g, d)
		return d([]wait.Instruction{
			1: wait.Sequence(a, b), wait.All(a, b), wait.All(wait.Repeat(3, d(save.Step(name, a))), b),
			save.Step(name, d(wait.Race(wait.Loop(d(save.Step("again", a))), b))),
			save.Step(name, d(wait.Timeout(nil, 2*length, wait.All(a, b)))),
			save.Step(name, d(wait.Race(save.While("while", always, a), b))),
			wait.All(save.If(name, always, a), wait.Skippable(time.Hour, wait.Forever(), b)),
			wait.All(a, save.Step(name, d(wait.Timeout(nil, length, wait.Forever()))), b),
		}[kind])
	}
}

func TestTiesLoadAsTheyPlayHoweverTheyAreWrapped(t *testing.T) {
	unwrapped := func(in wait.Instruction) wait.Instruction { return in }
	rapid.Check(t, func(r *rapid.T) {
		script, frames := drawTies(r, "s", 3), rapid.IntRange(1, 40).Draw(r, "frames")
		// An autosave that is due together with the script's timers comes before some of them.
		fromATimer, wrapping := rapid.Bool().Draw(r, "from a timer"), rapid.Uint64().Draw(r, "wrapping")
		wrapped := func(in wait.Instruction) wait.Instruction {
			wrapping = wrapping*6364136223846793005 + 1
			return []wait.Instruction{in, wait.Named("n", in), wait.Unscaled(in), wait.Unscaled(wait.Named("n", in))}[wrapping>>62]
		}
		play := func(saved []byte, d wrapper) (log []string, autosave []byte, before []string) {
			g := newGame(t)
			defer func() { require.NoError(r, g.Close()) }()
			note := func() { autosave, before = g.save(), append([]string{}, g.Log...) }
			if fromATimer {
				g.Play(wait.Sequence(wait.Duration(time.Duration(frames/6+1)*100*ms), wait.Do(note)))
			}
			g.run(saved, script(g, d))
			g.Frames(frames)
			if !fromATimer {
				note()
			}
			g.Pass(time.Minute)
			return g.Log, autosave, before
		}
		straight, saved, before := play(nil, unwrapped)
		_, wrappedSave, _ := play(nil, wrapped)
		require.Equal(r, string(saved), string(wrappedSave))
		after, _, _ := play(saved, wrapped)
		require.Equal(r, fmt.Sprint(straight), fmt.Sprint(append(before, after...)), "%s", saved)
	})
}
