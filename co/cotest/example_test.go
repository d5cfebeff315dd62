package cotest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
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
