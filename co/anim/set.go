package anim

import "time"

// Set makes the animator show a state of its rig, beginning from whatever it shows now. To set the state that
// is set does nothing, so you may call Set in every frame. It panics if the rig has no such state.
//
// Set first calls any cue of the earlier state that is due at this instant, and last calls the new state's cues at 0.
// A loop that is set during a loop of equal length keeps its place, so a walker that turns keeps its stride.
func (a *Animator) Set(state string) {
	if a == nil || a.header == nil || a.header.asked != state {
		a.change(state)
	}
}

func (a *Animator) change(state string) {
	const call = "anim.Animator.Set"
	in := a.inside(call)
	in.model.lookUp(call, "state", in.model.states, state)
	in.keeper.seat.MustBeRepeatable(call)
	in.set(state, state)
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
	in.model.lookUp(call, "state", in.model.states, state)
	for p := range in.livePlays {
		if p.state.name == state {
			return true
		}
	}
	return in.route.first.name == state && in.timeToEnd() > 0
}

// timeToEnd returns 0 if the set state has ended.
func (a *animator) timeToEnd() time.Duration {
	if a.initial {
		return 0
	}
	return max(a.route.ends-a.sinceSet(a.group.Now()), 0)
}

// set switches to the named state. From then on, the game's Set of the name asked does nothing.
func (a *animator) set(name, asked string) {
	a.countSwitch()
	a.catchUp() // its handlers may set any state, and so may the tasks that it wakes
	a.asked = asked
	s := a.model.byName[name]
	if s == nil || s == a.route.first {
		return
	}
	a.begin(s)
	if listener := s.model.listener; listener != nil {
		listener.Began(editorHandle{a}, name, false)
	}
	a.replanSkips()
	a.catchUp()
}

func (a *animator) begin(s *state) {
	m, now := s.model, a.group.Now()
	w := m.borrow()
	a.showSetState(w.beneath, now)
	a.addReleases(w.beneath, now)
	copy(w.pose, w.beneath)
	a.addPlays(w.pose)

	var phase time.Duration
	var nextCue int64
	position := a.position(now)
	if was := a.route.spotAt(position); s.loops() && was.state.loops() && was.state.length == s.length {
		// The cues at this place are left out if the earlier loop has just called some, or a footstep would sound twice.
		phase, nextCue = was.at, routeFrom(s).cuesUpTo(was.at-1)
		if !a.initial && a.route.cuesUpTo(position) > a.route.cuesUpTo(position-1) {
			nextCue = routeFrom(s).cuesUpTo(was.at)
		}
	}
	a.offsets = s.appendOffsets(a.offsets[:0], w, w.beneath, phase, false)
	w.giveBack()
	if a.extra != nil {
		a.extra.releases = a.extra.releases[:0] // the offsets have taken them in
	}
	a.route, a.setAt, a.phase, a.initial = routeFrom(s), now, phase, false
	a.nextCue, a.startedAt, a.muted = nextCue, now, false
	a.changed()
}
