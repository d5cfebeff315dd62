package co_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var rates = []time.Duration{1, 7, 20, 60, 144, 1000}

func TestATweenThatLosesAtADeadlineLosesNoTime(t *testing.T) {
	var other float64
	for name, interrupt := range map[string]func(wait.Instruction) wait.Instruction{
		"Timeout": func(step wait.Instruction) wait.Instruction { return wait.Timeout(nil, 250*ms, step) },
		"a timer": func(step wait.Instruction) wait.Instruction { return wait.Race(step, wait.Duration(250*ms)) },
		"a named timer": func(step wait.Instruction) wait.Instruction {
			return wait.Race(wait.Named("t", wait.Duration(250*ms)), step)
		},
		"a tween": func(step wait.Instruction) wait.Instruction {
			return wait.Select(nil, tween.To(&other, 1, 250*ms, nil), step)
		},
		"a nested loser": func(step wait.Instruction) wait.Instruction {
			return wait.Timeout(nil, 250*ms, wait.All(testkit.Deferring(func() {}, step)))
		},
	} {
		for _, rate := range rates {
			r, x := testkit.New(t), 0.0
			walk := wait.Lazy(func() wait.Instruction { return tween.To(&x, x+100, time.Second, nil) })
			r.TicksUntilDone(r.Play(wait.Repeat(40, interrupt(walk))), time.Second/rate)
			assert.InDelta(t, 1000, x, 1e-9, "%s at %d", name, rate)
		}
	}
}

func TestALoserThatTiesIsLeftBelowItsEnd(t *testing.T) {
	r, last := testkit.New(t), 0.0
	r.Play(wait.Race(wait.Seconds(1), wait.Over(time.Second, func(p float64) { last = p })))
	r.Pass(time.Minute)
	assert.Less(t, last, 1.0)
	assert.InDelta(t, 1, last, 1e-9)
}

func TestAnyOtherInterruptionFindsATweenAsOfTheLastFrame(t *testing.T) {
	r, x := testkit.New(t), 0.0
	r.Play(wait.Race(r.After(wait.Duration(250*ms), "won"), tween.To(&x, 100, time.Second, nil)))
	r.Pass(200 * ms)
	r.Pass(200 * ms)
	r.Expect("won")
	assert.Equal(t, 20.0, x)
}
