// Package cotrace records what a scheduler ran, when, and what it cost.
//
//	rec := cotrace.Start(s, 10_000)
//	defer rec.Stop()
//	...
//	if began := time.Now(); s.Tick(dt) == nil && time.Since(began) > 5*time.Millisecond {
//		costs := rec.LastTick() // empty if nothing ran, as when the time went to the garbage collector
//		log.Print("slow frame: ", costs[:min(len(costs), 3)])
//	}
//
// # What to use
//
//   - To get all that you need from a player, in one file: [Recorder.WriteReport].
//   - To find the task that made a frame slow: [Recorder.LastTick].
//   - To read what led up to a bug, such as a signal that nobody heard: [Recorder.WriteText].
//   - To see it on a timeline, in Perfetto or chrome://tracing: [Recorder.WriteJSON].
//   - To see tasks in a CPU profile: while a recorder runs, each task's code has the pprof label "task", beside the host's own.
//
// A recorder changes no order. Only the scheduler's owner may use it, as it may the scheduler.
package cotrace
