package co

import (
	"fmt"
	"time"
)

// An Option configures a scheduler. Of two of a kind, the later counts. The zero value changes nothing.
type Option struct{ apply func(*settings) }

type settings struct {
	sameThread bool
	maxDepth   int
	maxSteps   int
	onError    func(*Task, error)
	onWake     func()
	stallAfter time.Duration
	onStall    func(report string)
}

func settingsFrom(opts []Option) settings {
	s := settings{maxDepth: 10_000, maxSteps: 1_000_000}
	for _, o := range opts {
		if o.apply != nil {
			o.apply(&s)
		}
	}
	return s
}

// SameThread runs coroutines on the caller's OS thread, for APIs that are bound to one: raylib, SDL, OpenGL.
//
// The caller must then keep Go's rule for iter.Pull: every call into the scheduler is made under the same
// thread lock, or Go ends the process. Gio and Ebitengine break that rule. Without this option any call is safe.
func SameThread() Option { return Option{func(s *settings) { s.sameThread = true }} }

// MaxDepth sets how deep coroutines, combinators, starts and fires may nest, together, before a task fails with [ErrTooDeep].
// The default is 10,000. It panics if n is under 1.
func MaxDepth(n int) Option {
	mustBePositive("MaxDepth", n)
	return Option{func(s *settings) { s.maxDepth = n }}
}

// MaxSteps sets how many yields and steps a task may take with no time passing, before it fails with [ErrRunaway].
// That catches a loop which never really waits. The default is 1,000,000. It panics if n is under 1.
//
// The count begins afresh with each call from the host, and with each millisecond of a tick's time. A wait.Budget does
// not count. Branches count toward their task. A new task begins with the count of the task that started it, so one
// that restarts itself is caught too. A task that serves a Signal, an Event or a Queue is charged no more than whoever
// fires or pushes, so any number of posts can feed it.
func MaxSteps(n int) Option {
	mustBePositive("MaxSteps", n)
	return Option{func(s *settings) { s.maxSteps = n }}
}

// OnError sends failures to f, and not into the result of Tick or Close. Those call f as they return, on their own
// goroutine, once for each failure. The task is nil for the panic of a posted function.
//
// f may start and stop tasks. What fails then is reported by the next Tick, and a panic in f is returned as an error.
func OnError(f func(*Task, error)) Option {
	if f == nil {
		panic("co.OnError: f is nil: pass a function, or leave the option out")
	}
	return Option{func(s *settings) { s.onError = f }}
}

// OnWake has f called when another goroutine has left work for the next tick: after a Post, and at the end of a
// wait.Go, wait.Async or wait.Context. A host that sleeps as [Scheduler.NextTick] allows should then tick.
//
// f runs on any goroutine, and must not block or call the scheduler. The owner's other calls wake nothing.
func OnWake(f func()) Option {
	if f == nil {
		panic("co.OnWake: f is nil: pass a function, or leave the option out")
	}
	return Option{func(s *settings) { s.onWake = f }}
}

func mustBePositive(option string, n int) {
	if n < 1 {
		panic(fmt.Sprintf("co.%s: n is %d: pass 1 or more", option, n))
	}
}
