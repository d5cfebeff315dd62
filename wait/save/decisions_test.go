package save_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

func always() bool { return true }

// asking returns a condition that leaves a note.
func (g *game) asking(cond func() bool) func() bool {
	return func() bool {
		g.Note("asked")
		return cond()
	}
}

func (g *game) dump() string {
	var text strings.Builder
	require.NoError(g.t, g.Dump(&text))
	return text.String()
}

func TestIfIsAskedOnce(t *testing.T) {
	var open bool
	script := func(g *game) wait.Instruction {
		return wait.Sequence(save.If("door", g.asking(func() bool { return open }), g.After(wait.Seconds(1), "through")), save.Timer("rest", time.Hour))
	}
	t.Run("if it was true, though nothing is recorded inside it", func(t *testing.T) {
		open = true
		g := begin(t, nil, script)
		g.Expect("asked")
		open = false
		g = begin(t, g.save(), script)
		g = begin(t, g.save(), script)
		g.Pass(time.Second)
		g.Expect("through")
	})
	t.Run("if it was false", func(t *testing.T) {
		open = false
		g := begin(t, nil, script)
		open = true
		g = begin(t, g.save(), script)
		g.Pass(time.Second)
		g.Expect()
	})
	t.Run("if its Run was stopped", func(t *testing.T) {
		open = true
		g := begin(t, nil, script)
		g.task.Stop()
		open = false
		g.Play(save.Run(&g.progress, script(g)))
		g.Pass(time.Second)
		g.Expect("asked", "through")
	})
}

func TestEachIfOfALoopIsAsked(t *testing.T) {
	turn := 0
	script := func(g *game) wait.Instruction {
		return wait.Repeat(4, save.If("odd", g.asking(func() bool { turn++; return turn%2 == 1 }), save.Timer("rest", time.Second)))
	}
	g := begin(t, nil, script)
	g.Pass(1500 * time.Millisecond)
	g.Expect("asked", "asked", "asked")
	g = begin(t, g.save(), script)
	g.Pass(500 * time.Millisecond)
	g.Expect("asked")
	assert.True(t, g.task.Done())
}

func battle(health *int) func(*game) wait.Instruction {
	return func(g *game) wait.Instruction {
		hit := save.Step("hit", wait.Do(func() { *health-- }))
		turn := wait.Sequence(hit, save.Timer("fall", time.Second), g.effect("loot"))
		return wait.Sequence(save.While("battle", g.asking(func() bool { return *health > 0 }), turn), g.effect("won"))
	}
}

func TestWhileFinishesTheTurnOfTheKillingBlow(t *testing.T) {
	health := 3
	g := begin(t, nil, battle(&health))
	g.Pass(2500 * time.Millisecond)
	require.Zero(t, health)
	g = begin(t, g.save(), battle(&health))
	assert.Contains(t, g.dump(), `step "battle" > "turn 3" > "fall"`)
	g.Pass(500 * time.Millisecond)
	g.Expect("loot", "asked", "won")
	assert.Zero(t, health)
}

func TestIfAndWhileAreOrdinaryOutsideARun(t *testing.T) {
	g, health := begin(t, nil, func(*game) wait.Instruction { return wait.Forever() }), 2
	g.Play(save.If("no", func() bool { return false }, g.Say("wrongly")))
	g.Play(save.If("yes", always, battle(&health)(g)))
	g.Pass(time.Second)
	assert.Contains(t, g.dump(), `"turn 2"`)
	g.Pass(time.Second)
	g.Expect("asked", "loot", "asked", "loot", "asked", "won")
}

func TestWhileStaysSmallAndLoadsAtOnce(t *testing.T) {
	script := func(*game) wait.Instruction {
		return save.While("battle", always, wait.Sequence(save.Value("roll", new(int), wait.Sequence()), save.Timer("rest", time.Second)))
	}
	g := begin(t, nil, script)
	g.Pass(time.Second)
	g = begin(t, withCount(t, g.save(), 1<<40), script, co.MaxSteps(10))
	g.Pass(1000 * time.Second)
	assert.Contains(t, g.dump(), `"turn 1099511628777"`)
	assert.Less(t, len(g.save()), 220)
}

func TestAPausedWhileAsksNothing(t *testing.T) {
	g := begin(t, nil, func(g *game) wait.Instruction {
		return save.While("battle", g.asking(always), wait.Do(func() { g.Note("turn"); g.Pause() }))
	})
	g.Frames(3)
	g.Expect("asked", "turn")
	g.Resume()
	g.Frames(1)
	g.Expect("asked", "turn")
}

func TestAConditionMayStopOrPauseItsTask(t *testing.T) {
	for _, decide := range []func(string, func() bool, wait.Instruction) wait.Instruction{save.If, save.While} {
		for _, interrupt := range []func(*game){(*game).StopAll, (*game).Pause} {
			g := begin(t, nil, func(g *game) wait.Instruction {
				return decide("maybe", func() bool { interrupt(g); return true }, g.Say("ran"))
			})
			g.Expect()
			begin(t, g.save(), func(g *game) wait.Instruction {
				return decide("maybe", func() bool { return false }, g.Say("ran"))
			}).Expect("ran")
		}
	}
}

func TestMisuseOfIfAndWhile(t *testing.T) {
	assert.PanicsWithValue(t, "save.If: cond is nil: pass the function that decides, or use save.Step", func() { save.If("a", nil, wait.Frame()) })
	assert.Panics(t, func() { save.While("a", nil, wait.Frame()) })
	assert.Panics(t, func() { save.While("\xff", always, wait.Frame()) })

	for want, script := range map[string]wait.Instruction{
		`step "b" follows Frame() in step "turn 1"`: save.While("a", always, wait.Sequence(wait.Frame(), save.Timer("b", 1))),
		`step "a" follows Frame()`:                  wait.Sequence(wait.Frame(), save.If("a", always, wait.Frame())),
		co.ErrRunaway.Error():                       save.While("a", always, wait.Do(func() {})),
		"no luck":                                   save.While("a", func() bool { panic(errors.New("no luck")) }, wait.Frame()),
	} {
		g := begin(t, nil, func(*game) wait.Instruction { return script }, co.MaxSteps(100))
		assert.ErrorContains(t, g.Tick(0), want)
	}
}

func TestAPatchMayTurnALoopIntoAWhile(t *testing.T) {
	g := begin(t, nil, func(g *game) wait.Instruction {
		return save.Step("battle", wait.Loop(save.Step("turn", wait.Sequence(g.effect("hit"), save.Timer("fall", time.Second)))))
	})
	g.Pass(2500 * time.Millisecond)
	health := 0
	g = begin(t, g.save(), battle(&health))
	g.Pass(500 * time.Millisecond)
	g.Expect("loot", "asked", "won")
}
