package co

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"
)

// A Group owns tasks and subgroups, and has a clock of its own. Make one with NewGroup.
//
// A group costs nothing per tick. One with no tasks needs no Close: it is collected when it is dropped.
type Group struct {
	frozen    bool // it or a group above it is paused; kept right only while it has tasks
	paused    bool
	closed    bool
	scheduler *Scheduler
	pausable
	scale float64

	parent    *Group
	link      links[*Group]
	subgroups list[*Group] // only those with tasks, so that nothing holds on to an empty one
	tasks     list[*Task]
	count     int // of tasks, those of subgroups included

	stoppingUpTo uint64 // the newest task that a StopAll under way has marked
	idleInside   ring   // its own tasks in UntilIdle
	idleOutside  ring   // the others
}

func (g *Group) links() *links[*Group] { return &g.link }

func (g *Group) owner() *Scheduler {
	if g == nil || g.scheduler == nil {
		panic("co.Group: nil or the zero value is not a group: make one with NewGroup")
	}
	return g.scheduler
}

// NewGroup returns a subgroup, with scale 1 and its clock at 0. A subgroup of a closed group is closed.
func (g *Group) NewGroup() *Group {
	sub := &Group{scheduler: g.owner(), parent: g, scale: 1}
	sub.clock = g.clock.NewChild()
	return sub
}

// Close stops the tasks as [Group.StopAll] does, and refuses new ones for good. So do the subgroups.
// It may be called twice, and from one of the group's own tasks.
func (g *Group) Close() {
	g.owner()
	g.closed = true
	g.StopAll()
}

func (g *Group) isClosed() bool {
	for ; g != nil; g = g.parent {
		if g.closed {
			return true
		}
	}
	return false
}

// SetScale sets how fast the group's clock runs, as a multiple of its parent's. A change applies to the time that
// timers have left. At scale 0 they stand still, and frames go on. A negative, infinite or NaN scale panics.
func (g *Group) SetScale(scale float64) {
	if g.owner(); scale < 0 || math.IsInf(scale, 0) || math.IsNaN(scale) {
		panic(fmt.Sprintf("co.SetScale: scale is %v: pass a finite number, 0 or more", scale))
	}
	g.scale = scale
	g.clock.SetScale(scale)
}

// Scale returns the group's own setting, whatever its parent's is.
func (g *Group) Scale() float64 { return g.scale }

// Now returns the group's clock, which was 0 when the group was made. It follows
// scale and pause, never goes back, and stops at the largest Duration, about 292 years.
func (g *Group) Now() time.Duration {
	g.owner()
	return g.clock.Now()
}

func (g *Group) unscaledClock() *clock {
	if g.unscaled == nil {
		g.unscaled = g.parent.unscaledClock().NewChild()
		g.unscaled.SetPaused(g.paused)
	}
	return g.unscaled
}

// Len returns the number of tasks that are not done, those of subgroups included. Branches are not tasks.
func (g *Group) Len() int { return g.count }

// Tasks returns the tasks that [Group.Len] counts, in start order. The loop may
// start and stop tasks: it does not see new ones, and skips those that have ended.
func (g *Group) Tasks() iter.Seq[*Task] {
	return func(yield func(*Task) bool) {
		for _, t := range g.tasksAfter(0) {
			if !t.Done() && !yield(t) {
				return
			}
		}
	}
}

// tasksAfter returns the tasks at or below g that are newer than the given one, in start order.
func (g *Group) tasksAfter(id uint64) []*Task {
	tasks := g.appendTasks(nil, id)
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(b.id, a.id) })
	slices.Reverse(tasks)
	return tasks
}

func (g *Group) appendTasks(tasks []*Task, after uint64) []*Task {
	for sub := g.subgroups.last; sub != nil; sub = sub.link.prev {
		tasks = sub.appendTasks(tasks, after)
	}
	for t := g.tasks.last; t != nil && t.id > after; t = t.link.prev {
		tasks = append(tasks, t)
	}
	return tasks
}

func (g *Group) admit(t *Task) {
	t.group = g
	g.tasks.pushBack(t)
	g.countIn()
}

func (g *Group) countIn() {
	if g.count++; g.parent == nil {
		return
	}
	if g.parent.countIn(); g.count == 1 {
		g.parent.subgroups.pushBack(g)
		g.inheritPause()
	}
}

// dismiss removes t, and appends the waits that end because a group is now idle.
func (g *Group) dismiss(t *Task, over []claim) []claim {
	t.group = nil
	g.tasks.remove(t)
	for ; g != nil; g = g.parent {
		switch g.count--; g.count {
		case 1:
			over = g.idleInside.takeAll(over)
		case 0:
			over = g.idleOutside.takeAll(over)
			if g.parent != nil {
				g.parent.subgroups.remove(g)
			}
		}
	}
	return over
}
