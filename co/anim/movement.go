package anim

import (
	"maps"
	"time"
)

// movement is how a timekeeper knows whether any of its animators is moving. It counts the animators in each state,
// and has no list of them: such a list would keep every dropped animator that was looping from being collected.
type movement struct {
	tallies     map[*state]*tally
	pruneAt     int           // the number of tallies at which the idle ones are dropped
	layersUntil time.Duration // when the last release or loaded play ends, on the group's clock
}

// A tally stands for the animators of a group that are set to one state. Its times are on the group's clock.
// They are those of the latest to have been counted, which may have left, so the host may stay awake a little too long.
type tally struct {
	animators   int
	began       time.Duration // when that animator was at the start of the route
	blendsUntil time.Duration
}

// count moves an animator to the tally of its state.
func (k *timekeeper) count(a *animator) {
	if a.tally != nil {
		a.tally.animators--
	}
	s := a.route.first
	t, began := k.tallyOf(s), a.setAt-a.phase
	if t.animators == 0 {
		*t = tally{began: began}
	}
	t.animators++
	t.began = max(t.began, began)
	if len(a.offsets) > 0 {
		t.blendsUntil = max(t.blendsUntil, a.setAt+s.blend)
	}
	a.tally = t
	k.port.BeganToMove()
}

func (k *timekeeper) tallyOf(s *state) *tally {
	t := k.tallies[s]
	if t != nil {
		return t
	}
	if len(k.tallies) >= k.pruneAt {
		maps.DeleteFunc(k.tallies, func(s *state, t *tally) bool { return !t.moves(s, k.group.Now()) })
		k.pruneAt = 2*len(k.tallies) + 256
	}
	if k.tallies == nil {
		k.tallies = map[*state]*tally{}
	}
	t = new(tally)
	k.tallies[s] = t
	return t
}

// keepAwake counts the group as moving for d from now.
func (k *timekeeper) keepAwake(d time.Duration) {
	k.layersUntil = max(k.layersUntil, later(k.group.Now(), d))
	k.port.BeganToMove()
}

// Moving implements hook.Follower. A play that a task runs keeps the host awake itself, as a tween does.
func (k *timekeeper) Moving() bool {
	now := k.group.Now()
	for s, t := range k.tallies {
		if t.moves(s, now) {
			return true
		}
	}
	return now < k.layersUntil
}

func (t *tally) moves(s *state, now time.Duration) bool {
	if t.animators == 0 {
		return false
	}
	stillFrom := routeFrom(s.model.current().counterpart(s)).stillFrom
	return stillFrom == never || now-stillFrom < t.began || now < t.blendsUntil
}
