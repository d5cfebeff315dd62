// Threads calls a scheduler under the thread locks of real hosts. Go ends the process if its rule is broken.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

var (
	scheduler      *co.Scheduler
	begun, cleaned int
	signal         co.Signal
	queue          co.Queue[int]
	last           *co.Task
	withinC        func(func()) // set where there is cgo
)

func init() { // runs on a locked thread
	var opts []co.Option
	if slices.Contains(os.Args, "same-thread") {
		opts = append(opts, co.SameThread())
	}
	scheduler = co.New(opts...)
	if os.Args[1] == "init" {
		makeEveryKindOfSwitch()
	}
}

func routine(step wait.Instruction) co.Routine {
	return co.Script(func(await co.Await) {
		begun++
		defer func() { cleaned++ }()
		await(step)
	})
}

// makeEveryKindOfSwitch acts on the tasks of the call before, which may have held another lock.
func makeEveryKindOfSwitch() {
	last.Stop()
	signal.Fire()
	queue.Push(1)
	must(scheduler.Dump(io.Discard))
	scheduler.Post(func() { scheduler.Start(routine(wait.Frame())) })
	for range 600 { // long enough for the pool to be trimmed
		must(scheduler.Tick(1e6))
	}
	scheduler.StopAll()
	for _, step := range []wait.Instruction{signal.UntilFired(), queue.Pop(nil), wait.Frame(), wait.Seconds(0.1), wait.Forever()} {
		last = scheduler.Start(routine(wait.All(wait.For(routine(step)), wait.EndOfTick())))
	}
}

func elsewhere(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

func main() {
	closeIt := func() { must(scheduler.Close()) }
	for range 3 {
		switch os.Args[1] {
		case "init":
			makeEveryKindOfSwitch()
		case "main": // Ebitengine
			runtime.LockOSThread()
			makeEveryKindOfSwitch()
			elsewhere(makeEveryKindOfSwitch)
		case "cgo": // GLFW and Fyne
			makeEveryKindOfSwitch()
			withinC(makeEveryKindOfSwitch)
		case "frame": // Gio
			runtime.LockOSThread()
			makeEveryKindOfSwitch()
		case "steady": // raylib
			if begun == 0 {
				runtime.LockOSThread()
			}
			makeEveryKindOfSwitch()
		}
	}
	if os.Args[1] == "cgo" {
		withinC(closeIt)
	}
	closeIt()
	fmt.Println("ran:", begun > 0, "left:", begun-cleaned)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
