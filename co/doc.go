// Package co runs coroutines frame by frame, from any loop.
//
// A coroutine, or [Routine], is an iter.Seq that yields instructions from package wait.
// A [Scheduler] runs it as a [Task], and owns its time: nothing moves until the host calls Tick.
//
//	func countdown(yield func(wait.Instruction) bool) {
//		for n := 3; n > 0; n-- {
//			fmt.Println(n)
//			if !yield(wait.Seconds(1)) {
//				return // stopped
//			}
//		}
//	}
//
//	s := co.New()
//	defer s.Close()
//	s.Start(countdown)              // prints 3 now
//	err := s.Tick(time.Second / 60) // once a frame
//
// # What to use
//
//   - To write a wait as one line, with no check: [Script], and [Call] to nest one.
//   - To drive a scheduler: [Scheduler.Tick] from your loop, or [Scheduler.Run] if you have none.
//     To draw no frames while nothing moves: [Scheduler.NextTick] and [OnWake].
//   - To stop, pause or slow down many tasks together: [Group].
//     For pauses and slow motion that may overlap: [Group.PauseDuring], [Group.ScaleDuring].
//   - To skip a cutscene: wait.Skippable, [Task.Skip], [Group.Skip]. To mute its sounds: [Group.Skipping].
//   - To give an object states that an artist animates: package anim.
//   - To resume a game at any frame: package session. For saves that outlive patches: package save.
//   - To wake tasks with no polling: [Signal], [Event], [Queue], [Task.UntilDone], [Group.UntilIdle].
//   - To reach the tasks from another goroutine: [Scheduler.Post].
//   - To see why a task is stuck: [Scheduler.Dump]. To see what ran, and what it cost: package cotrace.
//   - To scrub through a scene: [Player], or package preview. To test one: package cotest.
//
// # Time
//
// A timer counts from the instant at which it was yielded, and after a timer that instant is its deadline.
// So timers fire in the same order and at the same Now at any frame rate. [Scheduler.Tick] gives the order of a tick.
//
// # Stopping
//
// A task can be stopped from anywhere, itself included. Its yield then returns false in every
// nested coroutine, so every defer runs, innermost first. A branch that loses a race is stopped in the same way.
//
// # Failing
//
// wait.Fail, an error from wait.Go or wait.Async, and a panic in any user code are failures. A failure unwinds like
// a stop, from where it happened up to the nearest wait.Try. If there is none, or it is a panic, it ends that task
// alone, and Tick reports it once. Endless recursion and a loop that never really waits fail with [ErrTooDeep] and
// [ErrRunaway]. Code that blocks, or loops without yielding, holds up the frame and cannot be stopped.
//
// runtime.Goexit in user code, as by t.Fatal, exits the goroutine that called the scheduler. Only Close is sure to
// work after that.
//
// # Goroutines and threads
//
// A scheduler has one owner at a time, and only Post is safe from other goroutines.
//
// Go ends the process when an iter.Pull iterator is resumed under another OS thread lock than it was made with, and
// window libraries do lock threads. So a scheduler switches to its coroutines from a private goroutine while the
// caller waits, and any call is safe from a locked thread, an init function or a cgo callback. Callbacks may run on
// either goroutine. For APIs that are bound to the caller's thread, see [SameThread].
//
// Go's rule still binds a task's own code. While that holds a thread lock or is
// inside a cgo callback, it must not yield, nor call the scheduler but through Post.
package co
