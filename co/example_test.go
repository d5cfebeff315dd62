package co_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func say(text string) wait.Instruction { return wait.Do(func() { fmt.Println(text) }) }

func check(err error) {
	if err != nil {
		fmt.Println(err)
	}
}

func Example() {
	countdown := func(yield func(wait.Instruction) bool) {
		for n := 3; n > 0; n-- {
			fmt.Println(n)
			if !yield(wait.Seconds(1)) {
				return // stopped
			}
		}
	}
	s := co.New()
	defer s.Close()
	for task := s.Start(countdown); !task.Done(); {
		check(s.Tick(time.Second / 60))
	}
	fmt.Println("frame", s.Frame())
	// Output:
	// 3
	// 2
	// 1
	// frame 180
}

func ExampleScript() {
	s := co.New()
	defer s.Close()
	task := s.Start(co.Script(func(await co.Await) {
		fmt.Println("shield up")
		defer fmt.Println("shield down")
		await(wait.Seconds(10))
		fmt.Println("never")
	}))
	task.Stop()
	fmt.Println(task.Err())
	// Output:
	// shield up
	// shield down
	// co: stopped
}

func ExampleGroup() {
	s := co.New()
	defer s.Close()
	world, menu := s.NewGroup(), s.NewGroup()
	world.SetScale(0.5)
	check(s.Tick(time.Second))
	world.Pause()
	check(s.Tick(time.Second))
	fmt.Println(world.Now(), menu.Now())
	// Output: 500ms 2s
}

func ExampleGroup_StopAll() {
	s := co.New()
	defer s.Close()
	var glow float64
	hover := s.NewGroup()
	hover.Play(tween.To(&glow, 1, time.Second, nil))
	check(s.Tick(time.Second / 2))

	hover.StopAll() // the pointer leaves halfway
	hover.Play(tween.To(&glow, 0, time.Second, nil))
	check(s.Tick(time.Second / 2))
	fmt.Println(glow)
	// Output: 0.25
}

func ExampleGroup_Close() {
	s := co.New()
	defer s.Close()
	enemy := s.NewGroup()
	patrol := enemy.Play(wait.Forever())
	enemy.Close()
	fmt.Println(patrol.Err())
	fmt.Println(enemy.Play(say("never")).Err())
	// Output:
	// co: stopped
	// co: closed
}

func ExampleGroup_UntilIdle() {
	s := co.New()
	defer s.Close()
	wave := s.NewGroup()
	wave.Play(wait.Seconds(3))
	wave.Play(wait.Seconds(5))
	s.Play(wait.Sequence(wave.UntilIdle(), wait.Do(func() { fmt.Println("cleared at", s.Now()) })))
	check(s.Tick(time.Minute))
	// Output: cleared at 5s
}

func ExampleGroup_Tasks() {
	s := co.New()
	defer s.Close()
	bomb := s.Play(wait.Seconds(3)).Named("bomb")
	s.NewGroup().Play(bomb.UntilDone()).Named("guard")
	for task := range s.Tasks() {
		step, _ := task.Current()
		fmt.Println(task.Name(), step)
	}
	// Output:
	// bomb Duration(3s)
	// guard UntilDone(task "bomb")
}

func ExampleTask_Pause() {
	s := co.New()
	defer s.Close()
	task := s.Play(wait.Sequence(wait.Seconds(1), wait.Do(func() { fmt.Println("at", s.Now()) })))
	task.Pause()
	check(s.Tick(time.Minute))
	task.Resume()
	check(s.Tick(time.Minute))
	// Output: at 1m1s
}

func ExampleTask_UntilDone() {
	s := co.New()
	defer s.Close()
	boss := s.Play(wait.Forever())
	s.Play(wait.Sequence(boss.UntilDone(), say("the door opens")))
	boss.Stop()
	// Output: the door opens
}

func ExampleSignal() {
	s := co.New()
	defer s.Close()
	var physics co.Signal
	s.Play(wait.Loop(wait.Sequence(physics.UntilFired(), say("step"))))
	physics.Fire()
	physics.Fire()
	// Output:
	// step
	// step
}

func ExampleEvent() {
	s := co.New()
	defer s.Close()
	var hit co.Event[int]
	s.Start(co.Script(func(await co.Await) {
		var damage int
		await(hit.UntilFired(&damage))
		fmt.Println("ouch:", damage)
	}))
	hit.Fire(12)
	// Output: ouch: 12
}

func ExampleQueue() {
	s := co.New()
	defer s.Close()
	var toasts co.Queue[string]
	toasts.Push("saved")
	toasts.Push("level up")
	s.Start(co.Script(func(await co.Await) {
		for {
			var text string
			await(toasts.Pop(&text))
			fmt.Println(s.Now(), text)
			await(wait.Seconds(2))
		}
	}))
	check(s.Tick(time.Minute))
	// Output:
	// 0s saved
	// 2s level up
}

func ExampleScheduler_Run() {
	s := co.New()
	defer s.Close()
	s.Play(wait.Sequence(wait.Seconds(0.02), say("in real time")))
	check(s.Run(context.Background(), time.Second/60))
	// Output: in real time
}

func ExampleScheduler_Post() {
	s := co.New()
	defer s.Close()
	var moves co.Queue[string]
	var move string
	s.Play(moves.Pop(&move))
	go s.Post(func() { moves.Push("e4") })
	check(s.Run(context.Background(), time.Millisecond))
	fmt.Println(move)
	// Output: e4
}

func ExampleScheduler_NextTick() {
	s := co.New(co.OnWake(func() { fmt.Println("wake up") }))
	defer s.Close()
	fmt.Println(s.NextTick())
	s.Play(wait.Seconds(5))
	fmt.Println(s.NextTick())
	s.Post(func() {})
	fmt.Println(s.NextTick())
	// Output:
	// 0s false
	// 5s true
	// wake up
	// 0s true
}

func ExampleScheduler_Dump() {
	s := co.New()
	defer s.Close()
	var key co.Signal
	door := s.NewGroup().Play(wait.Race(key.UntilFired(), wait.Seconds(30))).Named("door")
	s.Play(door.UntilDone()).Named("guard")
	check(s.Tick(time.Second))
	check(s.Dump(os.Stdout))
	// Output:
	// scheduler at frame 1, 1s, 2 tasks
	//   task "guard": UntilDone(task "door") for 1s
	//   group at 1s, 1 task
	//     task "door": Race(2 branches) for 1s
	//       branch 0: Signal.UntilFired() for 1s
	//       branch 1: Duration(30s) for 1s, 29s left
}

func ExampleOnError() {
	s := co.New(co.OnError(func(task *co.Task, err error) {
		var p *co.PanicError
		if errors.As(err, &p) {
			fmt.Println(task.Name(), "panicked:", p.Value)
		}
	}))
	defer s.Close()
	s.Play(wait.Do(func() { panic("no path") })).Named("scout")
	check(s.Tick(0))
	// Output: scout panicked: no path
}

func ExampleMaxSteps() {
	s := co.New(co.MaxSteps(100))
	defer s.Close()
	task := s.Play(wait.Loop(wait.Until(func() bool { return true })))
	fmt.Println(errors.Is(task.Err(), co.ErrRunaway))
	// Output: true
}

func ExampleMaxDepth() {
	s := co.New(co.MaxDepth(100))
	defer s.Close()
	var echo co.Routine
	echo = func(yield func(wait.Instruction) bool) { yield(wait.For(echo)) }
	fmt.Println(errors.Is(s.Start(echo).Err(), co.ErrTooDeep))
	// Output: true
}

func ExampleSameThread() {
	s := co.New(co.SameThread())
	defer s.Close()
	s.Start(co.Script(func(co.Await) { fmt.Println("on the caller's thread") }))
	// Output: on the caller's thread
}

func ExamplePlayer() {
	var x float64
	p := co.NewPlayer(time.Second/60, func(g *co.Group) {
		x = 0
		g.Play(tween.To(&x, 100, time.Second, nil))
	})
	defer p.Close()
	for _, t := range []time.Duration{750 * time.Millisecond, 250 * time.Millisecond, time.Second} {
		check(p.Seek(t))
		fmt.Println(p.Now(), x, p.Done())
	}
	// Output:
	// 750ms 75 false
	// 250ms 25 false
	// 1s 100 true
}

func ExampleCall() {
	s := co.New()
	defer s.Close()
	greet := func(await co.Await) {
		await(wait.Seconds(1))
		fmt.Println("hello at", s.Now())
	}
	s.Play(wait.Repeat(2, co.Call(greet)))
	fmt.Println(s.Tick(time.Minute))
	// Output:
	// hello at 1s
	// hello at 2s
	// <nil>
}

func ExampleGroup_Skip() {
	s := co.New()
	defer s.Close()
	cutscene := s.NewGroup()
	cutscene.Start(co.Script(func(await co.Await) {
		await(wait.UnlessSkipped(wait.Forever())) // "press any key"
		await(wait.Seconds(40))
		fmt.Println("the gate opens at", cutscene.Now())
	}))
	cutscene.Skip(time.Hour)
	fmt.Println("the world is still at", s.Now())
	// Output:
	// the gate opens at 40s
	// the world is still at 0s
}

func ExampleGroup_PauseDuring() {
	s := co.New()
	defer s.Close()
	world := s.NewGroup()
	s.Play(world.PauseDuring(wait.Seconds(1))) // a hit-stop, which ends
	s.Play(world.PauseDuring(wait.Seconds(3))) // under a menu
	fmt.Println(s.Tick(5*time.Second), world.Now())
	// Output: <nil> 2s
}

func ExampleGroup_ScaleDuring() {
	s := co.New()
	defer s.Close()
	world := s.NewGroup()
	s.Play(world.ScaleDuring(0.25, wait.Seconds(4)))
	fmt.Println(s.Tick(5*time.Second), world.Now())
	// Output: <nil> 2s
}

func ExampleGroup_Skipping() {
	s := co.New()
	defer s.Close()
	sound := wait.Do(func() {
		if !s.Skipping() {
			fmt.Println("a horn sounds")
		}
	})
	s.Play(wait.Repeat(3, wait.Sequence(sound, wait.Seconds(5)))).Skip(time.Minute)
	// Output: a horn sounds
}

func ExampleQueue_All() {
	var effects co.Queue[string]
	effects.Push("burn")
	effects.Push("heal")
	for effect := range effects.All() {
		fmt.Println(effect)
	}
	fmt.Println(effects.Len(), "are still there")
	// Output:
	// burn
	// heal
	// 2 are still there
}
