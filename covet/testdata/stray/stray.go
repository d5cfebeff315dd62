package stray

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func walk(await co.Await) { await(wait.Frame()) }

func later(f func()) wait.Instruction { return wait.Sequence(wait.Frame(), wait.Do(f)) }

func callbacks(await co.Await, s *co.Scheduler) {
	await(wait.Do(func() {
		await(wait.Frame()) // want "await is used in a callback"
	}))
	await(wait.Until(func() bool {
		walk(await) // want "await is used in a callback"
		return true
	}))
	await(wait.Custom(wait.WaiterFunc(func(time.Duration) bool {
		await(wait.Frame()) // want "await is used in a callback"
		return false
	})))
	await(later(func() { await(wait.Frame()) }))         // want "await is used in a callback"
	s.Post(func() { await(wait.Frame()) })               // want "await is used in a callback"
	_ = tween.Cue("hit", func() { await(wait.Frame()) }) // want "await is used in a callback"
	onHit := func() { await(wait.Frame()) }              // want "await is used in a callback"
	await(wait.Do(onHit))
	await(wait.Do(func() {
		each(3, func(int) { await(wait.Frame()) }) // want "await is used in a callback"
	}))
}

func helpersThatStray(await co.Await) {
	say := func() { await(wait.Frame()) }
	sayTwice := func() { say(); say() }
	sayTwice()
	await(wait.Do(say))                   // want "say, which uses await, is used in a callback"
	await(wait.Do(func() { sayTwice() })) // want "sayTwice, which uses await, is used in a callback"
	go say()                              // want "say, which uses await, is used in another goroutine"
}

func goroutines(await co.Await) {
	go func() { await(wait.Frame()) }()                         // want "await is used in another goroutine"
	go walk(await)                                              // want "await is used in another goroutine"
	go await(wait.Frame())                                      // want "await is used in another goroutine"
	time.AfterFunc(time.Second, func() { await(wait.Frame()) }) // want "await is used in another goroutine"
	await(wait.Go(func(context.Context) error {
		await(wait.Frame()) // want "await is used in another goroutine"
		return nil
	}))
}

func scripts(await co.Await, g *co.Group) {
	g.Start(co.Script(func(own co.Await) {
		await(wait.Frame()) // want "await is used in another script"
	}))
	branch := func(inner co.Await) {
		walk(await) // want "await is used in another script"
	}
	await(wait.Race(co.Call(branch), co.Call(func(_ co.Await) {
		await(wait.Frame()) // want "await is used in another script"
	})))
	g.Start(func(yield func(wait.Instruction) bool) {
		await(wait.Frame()) // want "await is used in another script"
	})
}

func returned(await co.Await) co.Routine {
	return func(func(wait.Instruction) bool) {
		await(wait.Frame()) // want "await is used in another script"
	}
}

func generator(yield func(wait.Instruction) bool) {
	yield(wait.All(
		wait.Do(func() { yield(wait.Frame()) }), // want "yield is used in a callback"
		wait.For(func(next func(wait.Instruction) bool) {
			yield(wait.Frame()) // want "yield is used in another script"
		}),
	))
}

func each(n int, f func(int)) {
	for i := range n {
		f(i)
	}
}

func ask(await co.Await) wait.Instruction { await(wait.Frame()); return wait.Frame() }

func choose(prompt func()) wait.Instruction { prompt(); return wait.Frame() }

func sayer(await co.Await) func() { return func() { await(wait.Frame()) } }

func forward(f func()) { forward(f) }

type menu struct{ items []func() }

func (m *menu) add(f func()) { m.items = append(m.items, f) }

func nearMisses(await co.Await, g *co.Group, once *sync.Once) {
	say := func() { await(wait.Frame()) }
	say()
	defer say()
	func() { await(wait.Frame()) }()
	var countDown func(n int)
	countDown = func(n int) {
		if await(wait.Frame()); n > 0 {
			countDown(n - 1)
		}
	}
	countDown(3)
	each(3, func(int) { await(wait.Frame()) })
	forward(say)
	once.Do(say)
	await(ask(await))
	await(choose(say))
	for range slices.Values([]int{1}) {
		await(wait.Frame())
	}
	var m menu
	m.add(say)
	m.items[0]()
	map[string]func(){"talk": func() { await(wait.Frame()) }}["talk"]()

	helper := func(other co.Await) { await(wait.Frame()); other(wait.Frame()) }
	helper(await)
	g.Start(co.Script(func(await co.Await) { await(wait.Frame()) }))
	go println(ask(await).String())

	action := func() { await(wait.Frame()) }
	action()
	action = func() {}
	await(wait.Do(action))
}

func logged(inner co.Routine) co.Routine {
	return func(yield func(wait.Instruction) bool) {
		inner(func(in wait.Instruction) bool { return yield(in) })
	}
}

func count(steps []wait.Instruction, keep func(wait.Instruction) bool) int {
	n := make(chan int)
	go func() { n <- slices.IndexFunc(steps, keep) }()
	return <-n
}

// This works until the task is stopped in the inner script, and then it fails.
func nested(await co.Await) {
	await(co.Call(func(co.Await) {
		await(wait.Frame()) // want "await is used in another script"
	}))
}
