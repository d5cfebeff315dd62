// Package cotrace records what a scheduler ran, when, and what it cost.
//
//	rec := cotrace.Start(s, 10_000)
//	defer rec.Stop()
//	...
//	if began := time.Now(); s.Tick(dt) == nil && time.Since(began) > 5*time.Millisecond {
//		log.Print("slow frame: ", rec.LastTick()[0].Where)
//	}
//
// # What to use
//
//   - To lay a slow frame on a task: [Recorder.LastTick].
//   - To read what led up to a bug, such as a signal that a paused task missed: [Recorder.WriteText].
//   - To see it on a timeline, in Perfetto or chrome://tracing: [Recorder.WriteJSON].
//   - To see tasks in a CPU profile: while a recorder runs, each task's goroutines have the pprof label "task".
//
// A recorder changes no order. Only the scheduler's owner may use it, as it may the scheduler.
package cotrace
