package co

import (
	"fmt"
	"time"
)

// Skip plays the rest of the task at once, as [Group.Skip] does for a group.
// The tasks that it starts are not skipped, and its groups count as scale 1.
// To skip one part of a task, with the tasks that this part has started, use wait.Skippable.
func (t *Task) Skip(limit time.Duration) {
	mustBeLimit("Task", limit)
	if !t.Done() {
		s := t.group.scheduler
		s.mustBeRepeatable("co.Task.Skip")
		s.skipTask(t, limit)
		s.afterCall()
	}
}

// Skip plays the rest of the group and its subgroups at once, in private ticks of a sixtieth of a second. The tasks
// do what they would have done in play with no input, in the same order, but leave out their wait.UnlessSkipped steps.
// The skip is over the instant that the last task ends, when limit has passed, or when
// no timer, frame wait or poll is left in it. Frames in which only timers wait cost nothing.
//
// The rest of the world stands still: other clocks, [Scheduler.Frame] and posts. What the
// tasks fire or end wakes other tasks as usual, so those that are paused miss the signals.
//
// Skip overrides the pause of the group and of those above it, so it works from a pause menu. Pauses below it hold.
// The groups above count as scale 1. The group keeps its own scale, and those factors that its own tasks hold.
//
// It passes no time over real work. While one of the tasks waits on a wait.Go or wait.Async,
// they all get ordinary ticks and limit is not spent. The skip goes on when the last result has come.
//
// Called from a task, a callback or a posted function, it only asks for the skip, which runs just
// before the host's own call into the scheduler, such as Tick, returns. So a task may skip itself.
// A second Skip of the same group meanwhile does nothing. The running or next Tick reports what fails in it.
// A negative limit panics.
func (g *Group) Skip(limit time.Duration) {
	s := g.owner()
	mustBeLimit("Group", limit)
	s.mustBeRepeatable("co.Group.Skip")
	if g.tasks > 0 && g.skip == nil {
		s.askForSkip(&skip{group: g, limit: limit})
		s.afterCall()
	}
}

// Skipping reports whether a skip's private tick is under way anywhere in the scheduler, so one line in a game's sound
// code mutes every cue. It is true for the clean-up of the wait.UnlessSkipped steps that a skip stops. It is false
// before the skip runs, in the ordinary ticks in which it waits for a goroutine, and from the instant that it is over.
func (g *Group) Skipping() bool { return g.owner().skips.entered > 0 }

func mustBeLimit(receiver string, limit time.Duration) {
	if limit < 0 {
		panic(fmt.Sprintf("co.%s.Skip: limit is %v: pass the most time that may be skipped, such as time.Hour", receiver, limit))
	}
}
