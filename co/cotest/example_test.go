package cotest_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

// t stands for the argument of a test function.
var t testing.TB = new(fakeT)

func ExampleHarness() {
	h := cotest.New(t)
	days := 0
	h.Play(wait.Repeat(3, wait.Sequence(wait.Duration(time.Minute), wait.Do(func() { days++ }))))

	h.Advance(90 * time.Second)
	fmt.Println(days, "at", h.Now())
	h.Finish(time.Hour)
	fmt.Println(days, "at", h.Now())
	// Output:
	// 1 at 1m30s
	// 3 at 3m0s
}

func ExampleStopEverywhere() {
	var inputLocked bool
	cutscene := func() co.Routine {
		return co.Script(func(await co.Await) {
			inputLocked = true
			defer func() { inputLocked = false }()
			await(wait.Seconds(2))
			await(wait.Frames(10))
		})
	}
	cotest.StopEverywhere(t, time.Minute, cutscene, func() { fmt.Println("locked:", inputLocked) })
	// Output:
	// locked: false
	// locked: false
}

func ExampleSkipEverywhere() {
	t := new(fakeT) // in a test, this is your *testing.T
	var gateOpen bool
	plays := 0
	cotest.SkipEverywhere(t, time.Minute, func(g *co.Group) {
		gateOpen = false
		g.Play(wait.Sequence(wait.Seconds(2), wait.Do(func() { gateOpen = true }), wait.Seconds(1)))
	}, func() {
		plays++
		assert.True(t, gateOpen)
	})
	fmt.Println(plays > 1, t.Failed())
	// Output: true false
}

func ExampleSaveEverywhere() {
	t := new(fakeT) // in a test, this is your *testing.T
	type game struct {
		Gold     int
		Progress save.Progress
	}
	var current game
	cotest.SaveEverywhere(t, time.Minute, func(g *co.Group, saved []byte) func() []byte {
		current = game{}
		if saved != nil {
			assert.NoError(t, json.Unmarshal(saved, &current))
		}
		g.Play(save.Run(&current.Progress, wait.Sequence(
			save.Step("pay", wait.Do(func() { current.Gold += 10 })),
			save.Timer("rest", time.Second),
		)))
		return func() []byte {
			data, err := json.Marshal(current)
			assert.NoError(t, err)
			return data
		}
	}, func() { assert.Equal(t, 10, current.Gold) })
	fmt.Println(t.Failed())
	// Output: false
}
