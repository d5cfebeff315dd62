package co

import "github.com/coframe/coframe/internal/hook"

// Pause holds the task until [Task.Resume]. Its timers and frame counts stand still, it is not polled, and it
// misses signals. It can still be stopped. A task that is running is held at its next yield or step.
func (t *Task) Pause() { t.setPaused(true, hook.Paused) }

// Resume undoes [Task.Pause]. The task stays paused while a group above it is.
// If what it waits on has ended meanwhile, it goes on in the next tick.
func (t *Task) Resume() { t.setPaused(false, hook.Resumed) }

// Paused reports the task's own setting, whatever its groups' are.
func (t *Task) Paused() bool { return !t.Done() && t.paused }

func (t *Task) setPaused(paused bool, what hook.Kind) {
	if !t.Done() && t.paused != paused {
		t.group.scheduler.mustBeRepeatable("co.Task.Pause or Resume")
		t.paused = paused
		t.applyPause()
		t.group.scheduler.emitFor(what, t, nil)
	}
}

// Pause holds every task of the group and its subgroups, as [Task.Pause] does, and stops their clocks.
// A task that is started meanwhile still runs to its first wait.
//
// It is a switch, so one Resume undoes any number of calls. For pauses that may overlap, use [Group.PauseDuring].
func (g *Group) Pause() { g.setPaused(true, hook.Paused) }

// Resume undoes [Group.Pause]. What has a pause of its own, or another above it, stays paused.
func (g *Group) Resume() { g.setPaused(false, hook.Resumed) }

// Paused reports the group's own setting, whatever its parent's is. A [Group.PauseDuring] does not change it.
func (g *Group) Paused() bool { return g.paused }

func (g *Group) setPaused(paused bool, what hook.Kind) {
	s := g.owner()
	if g.paused != paused {
		s.mustBeRepeatable("co.Pause or co.Resume")
		g.paused = paused
		g.applyPause()
		s.emitFor(what, nil, g)
	}
}
