package wait

import (
	"context"

	"github.com/coframe/coframe/internal/instr"
)

// Go runs f on a new goroutine, and goes on in the first tick after f returns.
// An error from f is raised as by [Fail], and a panic in f fails the task.
//
// f runs in parallel with the game, so it must leave the game's state alone and call the scheduler only through Post.
//
// A stop cancels the context, does not wait for f, and drops its result. The context is cancelled if and only if the
// result will not be delivered, even after f has returned, so f can free what it opened with [context.AfterFunc].
func Go(f func(context.Context) error) Instruction {
	if f == nil {
		panicNil("Go", "f")
	}
	return instruction(&instr.Job{
		Run:  func(ctx context.Context) (func(), error) { return nil, f(ctx) },
		Name: func() string { return "Go(" + instr.FuncName(f) + ")" },
	}, 0)
}

// Async is [Go] with a value. The value is stored by the scheduler as the task goes on, and only if f gave no error.
// With an error the value is not delivered, so the context is cancelled.
func Async[T any](out *T, f func(context.Context) (T, error)) Instruction {
	if f == nil {
		panicNil("Async", "f")
	}
	return instruction(&instr.Job{
		Run: func(ctx context.Context) (func(), error) {
			v, err := f(ctx)
			return func() { instr.Store(out, v) }, err
		},
		Name: func() string { return "Async(" + instr.FuncName(f) + ")" },
	}, 0)
}

// Recv waits as "*v, *ok = <-ch" would. If it is stopped or loses a race, it has taken nothing.
//
// It polls, at the yield and then once in each later tick. So it keeps the host awake, and it never meets a
// non-blocking send on an unbuffered channel. A function posted to push to a co.Queue has neither limit.
func Recv[T any](v *T, ok *bool, ch <-chan T) Instruction {
	return instruction(&instr.Recv[T]{Value: v, OK: ok, From: ch}, 0)
}

// Context waits until ctx is done, which is not a failure. It is asked at the
// yield and then once in each later tick, but the host may sleep: the end of ctx wakes it.
func Context(ctx context.Context) Instruction {
	if ctx == nil {
		panicNil("Context", "ctx")
	}
	return instruction(instr.Context{Ctx: ctx}, 0)
}
