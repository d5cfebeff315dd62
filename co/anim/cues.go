package anim

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// cueing is what an animator needs to call the cues of its set state.
type cueing struct {
	handlers []func() // by the index of the cue; nil until the first OnCue
	nextCue  int64    // the number, on the route, of the first cue that has not been called
	// startedAt is the group's time of the last Set or load. With no handlers, nextCue is right only at that instant.
	startedAt time.Duration
	// muted says that the sheet was reloaded after the state had come to rest. Its cues are off until the next Set.
	// The library had let go of the animator, so when it noticed the reload depends on when the host drew it.
	muted bool

	// A sheet can make handlers set each other's states without end. So after maxSwitches
	// such switches, the animator's cues wait until burstEnds, which is a millisecond after the first.
	burstEnds time.Duration
	switches  int
}

const maxSwitches = 16

// OnCue has f called each time that a state or a play passes a key of the named cue, at the key's exact instant.
// A later OnCue of the same name replaces f. It panics if the rig has no such cue, or f is nil.
//
// f may call the animator and the scheduler. Its panic fails the task that is running, if there is one, and otherwise
// comes out of Tick as an error. No cue is called after the animator's group has been closed.
func (a *Animator) OnCue(name string, f func()) {
	const call = "anim.Animator.OnCue"
	in := a.inside(call)
	m := in.model
	index := m.lookUp(call, "cue", m.cues, name)
	if f == nil {
		panic(call + ": f is nil: pass the function to call")
	}
	in.keeper.port.MustBeRepeatable(call)
	if in.handlers == nil {
		in.nextCue = in.firstOwedCue()
		in.handlers = make([]func(), len(m.cues))
	}
	in.handlers[index] = f
	in.schedule()
}

// firstOwedCue returns the number of the first cue that has not been passed.
func (a *animator) firstOwedCue() int64 {
	if now := a.group.Now(); now != a.startedAt && (a.muted || !a.hearsCues()) {
		return a.route.cuesUpTo(a.position(now))
	}
	return a.nextCue
}

// hearsCues reports whether any cue could be called.
func (a *animator) hearsCues() bool { return a.handlers != nil && !a.keeper.port.Closed() }

// timeToCue returns the time until the set state's next cue is to be called, or never.
func (a *animator) timeToCue(now time.Duration) time.Duration {
	if a.muted || !a.hearsCues() {
		return never
	}
	at := a.route.cue(a.nextCue).at
	if at == never {
		return never
	}
	left := max(at-a.position(now), 0)
	if a.switches > maxSwitches {
		return max(left, a.burstEnds-now)
	}
	return left
}

// countSwitch is called for each Set that changes the state.
func (a *animator) countSwitch() {
	if a.keeper.library.handlersRunning == 0 {
		return
	}
	if now := a.group.Now(); now >= a.burstEnds {
		a.burstEnds, a.switches = later(now, instr.Short), 0
	}
	a.switches++
}

// catchUp does all that is due at this instant: it calls cues, ends loaded plays, and wakes those who wait for the end.
// The handlers may call it again, by way of Set.
func (a *animator) catchUp() {
	a.refresh()
	if a.handlers == nil && a.extra == nil {
		return
	}
	defer a.schedule() // a handler's panic passes through here
	for a.timeToCue(a.group.Now()) == 0 {
		c := a.route.cue(a.nextCue)
		a.nextCue++
		a.call(c)
	}
	if a.extra != nil {
		a.advanceLoadedPlays()
		a.wakeWaiters()
	}
}

func (a *animator) call(c cue) {
	if a.hearsCues() && a.handlers[c.index] != nil {
		a.keeper.callHandler(handlerName{a.model.rig, c.index}, a.handlers[c.index])
	}
}
