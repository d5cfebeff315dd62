package anim

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
)

// A timekeeper serves the animators of one group. It shares the group's one alarm among them, and tells the scheduler
// whether any is moving. It points only to animators that have something due, so the others are collected when dropped.
type timekeeper struct {
	group   *co.Group
	port    hook.GroupPort
	library *library

	alarms  alarmHeap
	alarmAt time.Duration // what the group's alarm is set to, or never
	ringing bool          // Ring is running, and will set the alarm as it ends
	made    uint64        // how many animators the group has had

	movement

	calling  handlerName   // the handler that is running
	describe func() string // describes calling; it is made once, so that a call allocates nothing
}

func timekeeperOf(g *co.Group) *timekeeper {
	return hook.GroupOf(g).Follower(func(port hook.GroupPort) hook.Follower {
		k := &timekeeper{group: g, port: port, library: libraryOf(port), alarmAt: never}
		k.describe = func() string { return k.calling.String() }
		return k
	}).(*timekeeper)
}

// An alarm says when an animator next has something to do.
type alarm struct {
	due     time.Duration // on the group's clock; never unless it is in the heap
	rank    uint64        // of animators that are due together, the older goes first
	watched bool          // the library tells it of a reload
}

func (k *timekeeper) newAlarm() alarm {
	k.made++
	return alarm{due: never, rank: k.made}
}

// schedule sets the animator's alarm for the next instant at which catchUp has something to do.
func (a *animator) schedule() {
	now := a.group.Now()
	left, awaited, shortcutAt := a.timeToCue(now), false, never
	if a.extra != nil {
		if awaited = a.isAwaited(); awaited {
			left = min(left, a.timeToEnd())
		}
		left = min(left, a.timeToLoadedPlays())
		if a.extra.shortcutAt != now { // or else refresh has yet to see to it
			a.extra.shortcutAt = a.nextShortcut(now)
		}
		shortcutAt = a.extra.shortcutAt
	}
	a.keeper.file(a, min(later(now, left), shortcutAt))
	if a.model.sheet != nil {
		// A reload can move the end, or give a cue to a state that has none.
		isRunning := a.route.turn > 0 || left != never || a.timeToEnd() > 0
		a.keeper.library.watch(a, awaited || shortcutAt != never || isRunning && !a.muted && a.hearsCues())
		if a.watched && a.route.turn == 0 && a.due == never {
			a.keeper.file(a, later(now, a.timeToEnd())) // to let go of it then
		}
	}
}

// file sets the time at which an animator is due, which may be never.
func (k *timekeeper) file(a *animator, due time.Duration) {
	if due == a.due {
		return
	}
	if a.due = due; due != never {
		k.alarms.push(alarmEntry{due, a.rank, a})
	}
	if !k.ringing {
		k.setAlarm()
	}
}

func (k *timekeeper) setAlarm() {
	first := k.alarms.first().due
	switch first {
	case k.alarmAt:
	case never:
		k.port.ClearAlarm()
	default:
		k.port.SetAlarm(first)
	}
	k.alarmAt = first
}

// Ring implements hook.Follower.
func (k *timekeeper) Ring() {
	k.alarmAt, k.ringing = never, true
	for now := k.group.Now(); k.alarms.first().due <= min(now, never-1); {
		a := k.alarms.pop().animator
		a.due = never
		a.catchUp()
	}
	k.ringing = false
	k.setAlarm()
}

// A handlerName says which handler has failed.
type handlerName struct {
	rig *Rig
	cue int
}

func (n handlerName) String() string {
	return fmt.Sprintf("cue %q of rig %q", n.rig.Cues[n.cue], n.rig.Name)
}

func (k *timekeeper) callHandler(name handlerName, f func()) {
	outer := k.calling
	k.calling = name
	k.library.handlersRunning++
	defer func() {
		k.calling = outer
		k.library.handlersRunning--
	}()
	k.port.Call(k.describe, f)
}
