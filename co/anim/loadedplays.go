package anim

import (
	"slices"
	"time"
)

// A loaded play goes on with no task, unless the loaded script plays the same state before the group's clock moves.

// loadedPlay returns the index of the loaded play that a new play of the state joins, or -1.
// It prefers the play that is not overtaken.
func (a *animator) loadedPlay(state string) int {
	found := -1
	if a.extra == nil || a.extra.loadedAt != a.group.Now() {
		return found
	}
	for i, p := range a.extra.plays {
		if p.runner == nil && p.state.name == state && (found < 0 || !p.overtaken) {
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
			a.keeper.seat.Call(func() string { return p.Describe(0) }, p.Release) // which may call an ease of the user's
		}
	}
}
