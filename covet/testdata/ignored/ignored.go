package ignored

import (
	"errors"
	"fmt"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

type yielder = func(wait.Instruction) bool

func straight(yield func(wait.Instruction) bool) {
	yield(wait.Seconds(1)) // want "result of yield is ignored"
	fmt.Println("boom")
	yield(wait.Seconds(1))
}

func endless(pause yielder) {
	for {
		pause(wait.Frame()) // want "result of pause is ignored"
	}
}

func counted(yield yielder) {
	for range 3 {
		yield(wait.Frame()) // want "result of yield is ignored"
	}
}

func branches(n int) co.Routine {
	return func(yield yielder) {
		switch n {
		case 0:
			yield(wait.Frame()) // want "result of yield is ignored"
		case 1:
			yield(wait.Frame())
			return
		}
		fmt.Println("done")
	}
}

func withResult(yield yielder) error {
	yield(wait.Frame()) // want "result of yield is ignored"
	return errors.New("late")
}

func throughHelpers(yield yielder) {
	first := func() {
		yield(wait.Frame()) // want "result of yield is ignored"
	}
	last := func() { yield(wait.Frame()) }
	first()
	last()
}

func throughAWrapper(yield yielder) {
	var sleep func(s float64) bool
	sleep = func(s float64) bool {
		if s < 0 {
			return sleep(-s)
		}
		return yield(wait.Seconds(s))
	}
	sleep(1) // want "result of sleep is ignored"
	if sleep(2) {
		sleep(3)
	}
}

func checked(yield yielder) {
	for yield(wait.Frame()) {
	}
	if ok := yield(wait.Frame()); !ok {
		return
	}
	_ = yield(wait.Forever())
	fmt.Println("meant")
}

func lastInEachBranch(n int) co.Routine {
	return func(yield yielder) {
		defer fmt.Println("clean-up")
		if n == 0 {
			yield(wait.Fail(errors.New("none")))
			return
		}
		for i := range n {
			if i == 2 {
				yield(wait.Frame())
				break
			}
			switch i {
			case 3:
				yield(wait.Frame())
				return
			}
		}
	}
}

func lastInAHelper(yield yielder) bool {
	yield(wait.Frame())
	return false
}

func numbers(yield func(int) bool) {
	yield(1)
	yield(2)
}

func script(await co.Await) {
	await(wait.Frame())
	await(wait.Frame())
}

func withTwoResults(yield yielder) (int, error) {
	yield(wait.Frame()) // want "result of yield is ignored"
	fmt.Println("boom")
	return 1, nil
}

var locked bool

// A return would skip the clean-up in these, so they get no fix.
func cleansUp(yield yielder) {
	locked = true
	yield(wait.Frame()) // want "defer any clean-up.*write _ ="
	locked = false
}

func cleansUpEachRound(yield yielder) {
	for range 3 {
		locked = true
		yield(wait.Frame()) // want "result of yield is ignored"
		locked = false
	}
}

func cleansUpAfterALoop(yield yielder) {
	for range 3 {
		yield(wait.Frame()) // want "result of yield is ignored"
	}
	fmt.Println("unlock")
}

func cleansUpOnTheWayOut(yield yielder) {
	for i := 0; ; i++ {
		if i == 3 {
			locked = false
			break
		}
		yield(wait.Frame()) // want "result of yield is ignored"
	}
}

func nothingToCleanUp(yield yielder) {
	for i := 0; i < 3; i++ {
		fmt.Println(i)
		yield(wait.Frames(1)) // want "result of yield is ignored"
	}
	yield(wait.Frames(2)) // want "result of yield is ignored"
	yield(wait.Frame())
}

func neverEnds(yield yielder) {
	for {
		yield(wait.Frames(3)) // want "result of yield is ignored"
		fmt.Println("tick")
	}
}

func walk(yield yielder) { yield(wait.Frame()) }

func walkTo(yield yielder, x int) bool { return yield(wait.Frames(x)) }

func passedOn(yield yielder) {
	walk(yield) // want "walk returns when the task is stopped too.*wait.For"
	yield(wait.Frame())
}

func passedOnWithMore(yield yielder, next co.Routine) {
	walkTo(yield, 1) // want "walkTo returns when the task is stopped too.*its result is false"
	next(yield)      // want "next returns when the task is stopped too"
	fmt.Println("arrived")
}

var kept yielder

func keep(yield yielder) { kept = yield }

func walkOrPanic(yield yielder) {
	if !yield(wait.Frame()) {
		panic("stopped")
	}
}

func passedOnSafely(yield yielder) {
	keep(yield)
	walkOrPanic(yield)
	fmt.Printf("%T", yield)
	if !walkTo(yield, 1) {
		return
	}
	walk(yield)
}
