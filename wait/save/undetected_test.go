package save_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

// These are the mistakes that the manual lists as undetected. Each goes wrong as it says, with no error.

func TestAValueInsideAnEndedStepIsNotRestored(t *testing.T) {
	var answer int
	script := func(*game) wait.Instruction {
		answer = 0
		return wait.Sequence(save.Step("talk", save.Value("answer", &answer, wait.Do(func() { answer = 7 }))), wait.Forever())
	}
	begin(t, begin(t, nil, script).save(), script).Pass(0)
	assert.Zero(t, answer)
}

func TestCountedStepsGoByPlaceAndNotByKey(t *testing.T) {
	payIn := func(order ...string) func(*game) wait.Instruction { // as two ranges over one map may give
		return func(g *game) wait.Instruction {
			return co.Call(func(await co.Await) {
				for _, name := range order {
					await(save.Step("pay", g.After(wait.Seconds(1), name)))
				}
			})
		}
	}
	g := begin(t, nil, payIn("guard", "cook"))
	g.Pass(time.Second)
	g.Expect("guard")
	g = begin(t, g.save(), payIn("cook", "guard"))
	g.Pass(time.Minute)
	g.Expect("guard")
}

func TestATimeoutThatMovesAmongBranchesLosesItsTime(t *testing.T) {
	limit := wait.Timeout(nil, 10*time.Second, wait.Forever())
	g := begin(t, nil, func(*game) wait.Instruction { return wait.Race(limit, wait.Forever()) })
	g.Pass(7 * time.Second)
	g = begin(t, g.save(), func(*game) wait.Instruction { return wait.Race(wait.Forever(), limit) })
	assert.Equal(t, 10, g.TicksUntilDone(g.task, time.Second))
}

func TestATieBetweenTwoRunsGoesToTheFirstStarted(t *testing.T) {
	var late, early save.Progress
	play := func() *game {
		g := newGame(t)
		g.Play(save.Run(&late, g.After(wait.Repeat(2, save.Timer("rest", time.Second)), "set later")))
		g.Play(save.Run(&early, g.After(save.Timer("rest", 2*time.Second), "set earlier")))
		return g
	}
	g := play()
	g.Pass(2 * time.Second)
	g.Expect("set earlier", "set later")

	late, early = save.Progress{}, save.Progress{}
	g = play()
	g.Pass(1500 * ms)
	g.StopAll()
	g = play()
	g.Pass(500 * ms)
	g.Expect("set later", "set earlier")
}
