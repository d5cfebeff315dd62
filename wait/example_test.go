package wait_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// s is the scheduler of the running example.
var s *co.Scheduler

// play runs the steps in turn, at ten ticks a second.
func play(steps ...wait.Instruction) {
	s = co.New()
	var err error
	s.Play(wait.Sequence(steps...))
	for s.Len() > 0 && err == nil {
		err = s.Tick(time.Second / 10)
	}
	err = errors.Join(err, s.Close())
	if err != nil {
		fmt.Println(err)
	}
}

// say prints the frame, the time and some text.
func say(text string) wait.Instruction {
	return wait.Do(func() { fmt.Printf("frame %d, %v: %s\n", s.Frame(), s.Now(), text) })
}

func ExampleFrames() {
	play(wait.Frame(), say("one"), wait.Frames(3), say("three more"))
	// Output:
	// frame 1, 100ms: one
	// frame 4, 400ms: three more
}

func ExampleFrameDelta() {
	var dt time.Duration
	x := 0.0
	play(wait.For(func(yield func(wait.Instruction) bool) {
		for x < 10 && yield(wait.FrameDelta(&dt)) {
			x += 50 * dt.Seconds()
			fmt.Println(x)
		}
	}))
	// Output:
	// 5
	// 10
}

func ExampleEndOfTick() {
	play(wait.All(
		wait.Sequence(wait.EndOfTick(), say("the camera follows")),
		wait.Sequence(wait.Frame(), say("the player moves")),
	))
	// Output:
	// frame 1, 100ms: the player moves
	// frame 1, 100ms: the camera follows
}

func ExampleBudget() {
	loaded := 0
	play(wait.For(func(yield func(wait.Instruction) bool) {
		// This gives up the frame only when 4 ms of it are gone.
		for loaded < 1000 && yield(wait.Budget(4*time.Millisecond)) {
			loaded++
		}
	}))
	fmt.Println(loaded, "chunks")
	// Output: 1000 chunks
}

func ExampleSeconds() {
	play(wait.Repeat(4, wait.Sequence(wait.Seconds(0.25), say("no drift"))))
	// Output:
	// frame 3, 250ms: no drift
	// frame 5, 500ms: no drift
	// frame 8, 750ms: no drift
	// frame 10, 1s: no drift
}

func ExampleOver() {
	play(wait.Over(250*time.Millisecond, func(progress float64) { fmt.Println(progress) }))
	// Output:
	// 0
	// 0.4
	// 0.8
	// 1
}

func ExampleUnscaled() {
	play(wait.Do(func() { s.SetScale(0.1) }), wait.Unscaled(wait.Seconds(1)), say("a real second"))
	// Output: frame 10, 100ms: a real second
}

func ExampleUntil() {
	fuel := 3
	play(wait.Race(
		wait.Until(func() bool { return fuel == 0 }),
		wait.Loop(wait.Sequence(wait.Seconds(1), wait.Do(func() { fuel-- }))),
	), say("empty"))
	// Output: frame 30, 3s: empty
}

func ExampleWhile() {
	play(wait.While(func() bool { return s.Frame() < 2 }), say("over"))
	// Output: frame 2, 200ms: over
}

// cooldown is a Waiter.
type cooldown struct{ left time.Duration }

func (c *cooldown) KeepWaiting(dt time.Duration) bool {
	c.left -= dt
	return c.left > 0
}

func (c *cooldown) Stop() { fmt.Println("cut short with", c.left, "left") }

func ExampleCustom() {
	play(wait.Custom(&cooldown{left: 250 * time.Millisecond}), say("ready"))
	// Output: frame 3, 300ms: ready
}

func ExampleStopper() {
	play(wait.Race(wait.Custom(&cooldown{left: time.Second}), wait.Frames(4)))
	// Output: cut short with 600ms left
}

func ExampleFor() {
	knock := func(yield func(wait.Instruction) bool) {
		fmt.Println("knock")
		yield(wait.Seconds(1))
	}
	play(wait.For(func(yield func(wait.Instruction) bool) {
		for range 2 {
			if !yield(wait.For(knock)) {
				return
			}
		}
		fmt.Println("who is there at", s.Now())
	}))
	// Output:
	// knock
	// knock
	// who is there at 2s
}

// fuse is a Machine.
type fuse struct{ left int }

func (f *fuse) Next() (wait.Instruction, bool) {
	f.left--
	return wait.Seconds(1), f.left >= 0
}

func ExampleForMachine() {
	play(wait.ForMachine(&fuse{left: 3}), say("bang"))
	// Output: frame 30, 3s: bang
}

func ExampleLazy() {
	delay := time.Second
	backOff := wait.Lazy(func() wait.Instruction {
		delay *= 2
		return wait.Duration(delay)
	})
	play(wait.Repeat(2, wait.Sequence(backOff, say("retry"))))
	// Output:
	// frame 20, 2s: retry
	// frame 60, 6s: retry
}

func ExampleAll() {
	play(wait.All(wait.Seconds(2), wait.Seconds(1)), say("both"))
	// Output: frame 20, 2s: both
}

func ExampleRace() {
	siren := func(yield func(wait.Instruction) bool) {
		defer fmt.Println("siren off")
		yield(wait.Forever())
	}
	play(wait.Race(wait.For(siren), wait.Seconds(1)), say("quiet"))
	// Output:
	// siren off
	// frame 10, 1s: quiet
}

func ExampleSelect() {
	var winner int
	play(wait.Select(&winner, wait.Seconds(1), wait.Frames(5)))
	fmt.Println(winner)
	// Output: 1
}

func ExampleTimeout() {
	var timedOut bool
	play(wait.Timeout(&timedOut, time.Second, wait.Forever()))
	fmt.Println(timedOut)
	// Output: true
}

func ExampleTry() {
	var err error
	play(wait.Try(&err, wait.Fail(errors.New("jammed"))), say("goes on"))
	fmt.Println(err)
	// Output:
	// frame 0, 0s: goes on
	// jammed
}

func ExampleFail() {
	play(wait.Fail(errors.New("jammed")), say("never"))
	fmt.Println(s.Len(), "tasks left")
	// Output:
	// co: task 1: jammed
	// 0 tasks left
}

func ExampleAsync() {
	s := co.New()
	defer s.Close()
	s.Start(co.Script(func(await co.Await) {
		var level string
		await(wait.Async(&level, func(context.Context) (string, error) { return "forest", nil }))
		fmt.Println("loaded", level)
	}))
	fmt.Println(s.Run(context.Background(), time.Millisecond))
	// Output:
	// loaded forest
	// <nil>
}

func ExampleGo() {
	cancelled := make(chan error)
	play(wait.Timeout(nil, time.Second, wait.Go(func(ctx context.Context) error {
		<-ctx.Done()
		cancelled <- ctx.Err()
		return nil
	})))
	fmt.Println(<-cancelled)
	// Output: context canceled
}

func ExampleRecv() {
	keys := make(chan rune, 1)
	keys <- 'w'
	var key rune
	play(wait.Recv(&key, nil, keys))
	fmt.Println(string(key))
	// Output: w
}

func ExampleContext() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	play(wait.All(wait.Context(ctx), wait.Sequence(wait.Seconds(1), wait.Do(cancel))), say("done"))
	// Output: frame 10, 1s: done
}

func ExampleNamed() {
	s := co.New()
	defer s.Close()
	s.Play(wait.Named("find the key", wait.Fail(errors.New("no path")))).Named("quest")
	fmt.Println(s.Tick(0))
	// Output: co: task "quest", step "find the key": no path
}

func ExampleUnlessSkipped() {
	s := co.New()
	defer s.Close()
	var yes, no co.Signal
	answer := 1 // the default, since a step that is skipped stores nothing
	s.Play(wait.Sequence(
		wait.UnlessSkipped(wait.Select(&answer, yes.UntilFired(), no.UntilFired())),
		wait.Do(func() { fmt.Println("answer", answer) }),
	)).Skip(time.Hour)
	// Output: answer 1
}

func ExampleWaiterFunc() {
	s := co.New()
	defer s.Close()
	fuel := 2.5
	burn := s.Play(wait.Custom(wait.WaiterFunc(func(dt time.Duration) bool {
		fuel -= dt.Seconds()
		return fuel > 0
	})))
	for !burn.Done() && s.Tick(time.Second) == nil {
		fmt.Println(fuel)
	}
	// Output:
	// 1.5
	// 0.5
	// -0.5
}

func ExampleSkippable() {
	s := co.New()
	defer s.Close()
	var escape co.Signal
	s.Start(co.Script(func(await co.Await) {
		await(wait.Skippable(time.Minute, escape.UntilFired(), wait.Seconds(20)))
		fmt.Println("the intro is over")
		await(wait.Seconds(1))
		fmt.Println("the first turn")
	}))
	escape.Fire()
	fmt.Println("a second passes")
	_ = s.Tick(time.Second)
	// Output:
	// the intro is over
	// a second passes
	// the first turn
}
