package co

import (
	"fmt"
	"math"
	"time"

	"github.com/coframe/coframe/internal/factors"
	"github.com/coframe/coframe/internal/hook"
)

// A Group owns tasks and subgroups, and has a clock of its own. Make one with NewGroup.
//
// A group costs nothing per tick. One with no tasks needs no Close: it is collected when it is dropped.
type Group struct {
	frozen     bool // a pause acts on this group or on one above it; this is kept up to date only while the group has tasks
	paused     bool // the group's own switch, set by Pause
	overridden bool // a skip of this group is lifting its pauses and those of the groups above
	closed     bool
	scheduler  *Scheduler
	pausable
	pausesHeld int // how many PauseDurings of this group are under way
	scale      float64
	factors    factors.Set[*Task]  // the ScaleDurings of this group that are under way
	scaled     map[*Group]struct{} // the groups at or below this one that have factors, whether or not they have tasks
	path       *hook.GroupPath     // its name, and those of the groups above
	groupSocket
	follower *groupPort // nil until the group has an animator

	id        uint64 // counts from 1, in the order of making
	parent    *Group
	subgroups []*Group // the subgroups that have tasks; an empty one is left out so that it can be collected
	place     int      // this group's index in its parent's subgroups
	newest    *Task    // the head of a list of its own tasks
	tasks     int      // the number of tasks, those of subgroups included

	stoppingUpTo uint64 // the newest task that a StopAll under way has marked
	idleInside   ring   // the strands in UntilIdle whose tasks are in this group
	idleOutside  ring   // the strands in UntilIdle whose tasks are not
}

func (g *Group) owner() *Scheduler {
	if g == nil || g.scheduler == nil {
		panic("co.Group: nil or the zero value is not a group: make one with NewGroup")
	}
	return g.scheduler
}

// NewGroup returns a subgroup, with scale 1 and its clock at 0. A subgroup of a closed group is closed.
func (g *Group) NewGroup() *Group {
	s := g.owner()
	s.groupsMade++
	return s.newGroup(g, g.clock.NewChild())
}

// newGroup makes the root group if parent is nil.
func (s *Scheduler) newGroup(parent *Group, c *clock) *Group {
	g := &Group{scheduler: s, id: s.groupsMade, parent: parent, scale: 1}
	g.path = new(hook.GroupPath)
	if parent != nil {
		g.path.Parent = parent.path
	}
	g.clock, g.groupSocket = c, hook.NewGroupSocket((*followedGroup)(g))
	return g
}

// Named gives the group a name for errors, [Scheduler.Dump] and traces, and returns the group.
func (g *Group) Named(name string) *Group {
	g.owner().setName(&g.path.Name, name)
	return g
}

// label names the group alone, for a dump, whose indentation shows the groups above.
func (g *Group) label() string {
	if g.path.Name == "" {
		return "group"
	}
	return fmt.Sprintf("group %q", g.path.Name)
}

// fullLabel names the groups above as well.
func (g *Group) fullLabel() string {
	switch above := g.path.String(); {
	case g.path.Name != "":
		return above
	case above != "":
		return "a subgroup of " + above
	}
	return "group"
}

// contains reports whether other is g, which may be nil, or lies below it.
func (g *Group) contains(other *Group) bool {
	for ; other != nil; other = other.parent {
		if other == g {
			return true
		}
	}
	return false
}

// Close stops the tasks as [Group.StopAll] does, and refuses new ones for good. So do the subgroups.
// It may be called twice, and from one of the group's own tasks.
func (g *Group) Close() {
	g.owner().mustBeRepeatable("co.Group.Close")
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
	g.owner().mustBeRepeatable("co.SetScale")
	mustBeScale("co.SetScale: scale", scale)
	g.scale = scale
	g.applyScale()
}

func mustBeScale(what string, scale float64) {
	if scale < 0 || math.IsInf(scale, 0) || math.IsNaN(scale) {
		panic(fmt.Sprintf("%s is %v: pass a finite number, 0 or more", what, scale))
	}
}

// Scale returns the group's own setting, whatever its parent's is.
func (g *Group) Scale() float64 { return g.scale }

// Now returns the group's clock, which was 0 when the group was made. It follows
// scale and pause, never goes back, and stops at the largest Duration, about 292 years.
func (g *Group) Now() time.Duration {
	g.owner()
	return g.clock.Now()
}

// unscaledClock returns the group's clock that ignores scale, and makes it if there is none yet. Until the group is first
// paused or skipped, that clock reads just what its parent's does. So the moment at which it is made changes no result.
func (g *Group) unscaledClock() *clock {
	if g.unscaled == nil {
		g.unscaled = g.parent.unscaledClock().NewTwin()
	}
	return g.unscaled
}
