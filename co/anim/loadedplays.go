package anim

import (
	"slices"
	"time"
)

// A loaded play goes on with no task, unless the loaded script plays the same state before the group's clock moves.

// Place implements instr.Rejoining, so that two plays of one state each join their own after a load.
// It counts from 1, in the order in which the animator saves its plays.
func (p *play) Place() int { return slices.Index(p.order.animator.extras().plays, p) + 1 }

// Rejoin implements instr.Rejoining.
func (p *play) Rejoin(place int) { p.rejoins = place }

// loadedPlay returns the index of the loaded play that a new play of the state joins, or -1.
// It prefers the play at the given place, and then the one that is not overtaken.
func (a *animator) loadedPlay(state string, place int) int {
	found := -1
	if a.extra == nil || a.extra.loadedAt != a.group.Now() {
		return found
	}
	for i, p := range a.extra.plays {
		switch {
		case p.runner != nil || p.state.name != state:
		case i+1 == place:
			return i
		case found < 0 || !p.overtaken:
			found = i
		}
	}
	return found
}

// timeToLoadedPlays returns the time until a loaded play comes to a cue or to its end, or never.
func (a *animator) timeToLoadedPlays() time.Duration {
	left := never
	for _, p := range a.extra.plays {
		if p.runner == nil {
			left = min(left, max(p.nextStop()-p.now(), 0))
		}
	}
	return left
}

// advanceLoadedPlays calls their cues that are due, and ends those that are over.
func (a *animator) advanceLoadedPlays() {
	for {
		i := slices.IndexFunc(a.extra.plays, func(p *play) bool { return p.runner == nil && p.nextStop() <= p.now() })
		if i < 0 {
			return
		}
		if p := a.extra.plays[i]; p.nextCue < len(p.state.cues) {
			p.callNextCue()
		} else {
			a.keeper.port.Call(func() string { return p.Describe(0) }, p.Release) // which may call an ease of the user's
		}
	}
}
