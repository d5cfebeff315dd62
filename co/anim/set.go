package anim

import (
	"time"
	"unsafe"
)

// Set makes the animator show a state of its rig, beginning from whatever it shows now. To set the state that
// is set does nothing, so you may call Set in every frame. It panics if the rig has no such state.
//
// Set first calls any cue of the earlier state that is due at this instant, and last calls the new state's cues at 0.
// A loop that is set during a loop of equal length keeps its place, so a walker that turns keeps its stride.
func (a *Animator) Set(state string) {
	// Two uses of one literal have the same address. Comparing that calls no function, which halves a crowd's cost.
	// The cast keeps Set small enough to be inlined.
	if a == nil || a.header == nil || a.header.asked != *(*stringID)(unsafe.Pointer(&state)) {
		a.change(state)
	}
}

func (a *Animator) change(state string) {
	const call = "anim.Animator.Set"
	in := a.inside(call)
	s := in.stateNamed(call, state)
	if state != in.asked.String() {
		in.keeper.port.MustBeRepeatable(call)
		in.set(s, state)
	} else {
		in.ask(state) // so that the next call may find the same address
	}
}

// A stringID is a string as Go holds it, but compared by address. Two strings with one ID are equal.
type stringID struct {
	bytes  *byte
	length int
}

func (id stringID) String() string { return unsafe.String(id.bytes, id.length) }
func (h *header) ask(name string)  { h.asked = stringID{unsafe.StringData(name), len(name)} }

// stateNamed returns one of the rig's own states, and panics if there is none of that name.
func (a *animator) stateNamed(call, name string) *state {
	return a.model.all[a.model.lookUp(call, "state", a.model.states, name)]
}

// State returns the name that was last set, and never that of a follow-on or a play.
func (a *Animator) State() string {
	in := a.inside("anim.Animator.State")
	if solo := in.solo(); solo != nil && in.model.byName[solo.State] != nil {
		return solo.State
	}
	return in.route.first.name
}

// Playing reports whether the state is set and has not ended, or has a play that is not overtaken.
// A set state has ended once it and its follow-ons have played, up to any loop that it leads into.
// One that loops ends after a turn. Playing panics if the rig has no such state.
func (a *Animator) Playing(state string) bool {
	const call = "anim.Animator.Playing"
	in := a.inside(call)
	s := in.stateNamed(call, state)
	for p := range in.livePlays {
		if p.state.name == state {
			return true
		}
	}
	return in.route.first == s && in.timeToEnd() > 0
}

// timeToEnd returns 0 if the set state has ended.
func (a *animator) timeToEnd() time.Duration {
	if a.initial {
		return 0
	}
	return max(a.route.ends-a.sinceSet(a.group.Now()), 0)
}

// set switches to a state. From then on, the game's Set of the name asked does nothing.
func (a *animator) set(s *state, asked string) {
	a.countSwitch()
	a.catchUp() // its handlers may set any state, and so may the tasks that it wakes
	a.ask(asked)
	if s = a.model.counterpart(s); s == a.route.first {
		return
	}
	a.begin(s)
	if listener := s.model.listener; listener != nil {
		listener.Began(editorHandle{a}, s.name, false)
	}
	a.replanSkips()
	a.catchUp()
}

func (a *animator) begin(s *state) {
	now := a.group.Now()
	position := a.position(now)
	was, r := a.route.spotAt(position), routeFrom(s)
	var phase time.Duration
	var nextCue int64
	if s.loops && was.state.loops && was.state.length == s.length {
		// The cues at this place are left out if the earlier loop has just called some, or a footstep would sound twice.
		phase, nextCue = was.at, r.cuesUpTo(was.at-1)
		if !a.initial && a.route.cuesUpTo(position) > a.route.cuesUpTo(position-1) {
			nextCue = r.cuesUpTo(was.at)
		}
	}
	if offsets, _ := a.offsetsAt(was, now); len(offsets) > 0 || was.state.glides || s.glides || a.extra != nil {
		a.findOffsets(s, phase, now)
	} else {
		a.offsets = a.offsets[:0] // a plain sprite has nothing to blend
	}
	a.route, a.setAt, a.phase, a.initial = r, now, phase, false
	a.nextCue, a.startedAt, a.muted = nextCue, now, false
	a.changed()
}

// findOffsets sets the offsets with which a state begins at the given time of its keys. They take in those of the releases.
func (a *animator) findOffsets(s *state, at, now time.Duration) {
	w := a.model.borrow()
	a.showSetState(w.beneath, now)
	a.addReleases(w.beneath, now)
	copy(w.pose, w.beneath)
	a.addPlays(w.pose)
	a.offsets = s.appendOffsets(a.offsets[:0], w, w.beneath, at, false)
	w.giveBack()
	if a.extra != nil {
		a.extra.releases = a.extra.releases[:0]
	}
}
