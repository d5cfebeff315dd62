package anim

import (
	"slices"
	"sort"
	"time"
)

// A still is a picture of a state from the time when nothing in it glides any more: a cell of a sprite, or a held
// end. All the animators of a model share them, so most of a crowd or a screen has no pose to work out.
type still struct {
	parts         []Placed // in the animator's own frame; nil until it is first shown
	begins, lasts time.Duration
	next          *still // the one that follows, in this state or in its next turn; nil if that is no still
}

// maxStillParts limits the memory of one state's stills. A state that would need more keeps only its last.
const maxStillParts = 1 << 14

// stillTimes returns the times at which the state's stills begin, in order.
func (s *state) stillTimes() []time.Duration {
	var glidesUntil time.Duration
	for _, c := range s.curves {
		if !c.channel.jumps && c.varies() {
			glidesUntil = max(glidesUntil, c.end())
		}
	}
	times := []time.Duration{glidesUntil}
	for _, c := range s.curves {
		for _, key := range c.keys {
			if c.channel.jumps && key.At > glidesUntil {
				times = append(times, key.At)
			}
		}
	}
	slices.Sort(times)
	if times = slices.Compact(times); len(times)*len(s.model.parents) > maxStillParts {
		return times[len(times)-1:]
	}
	return times
}

func (s *state) makeStills() {
	end := never
	if s.next != nil {
		end = s.length
	}
	times := slices.DeleteFunc(s.stillTimes(), func(t time.Duration) bool { return t >= end })
	s.stills = make([]still, len(times))
	var next *still
	if s.loops && len(times) > 0 && times[0] == 0 && s.length == routeFrom(s).turn {
		next = &s.stills[0]
	}
	for i, t := range slices.Backward(times) {
		s.stills[i] = still{begins: t, lasts: end - t, next: next}
		end, next = t, &s.stills[i]
	}
}

// stillAt returns what the state shows at time t, with no blend, or nil if that is no still.
func (s *state) stillAt(t time.Duration) *still {
	if s.stills == nil {
		s.makeStills()
	}
	i := sort.Search(len(s.stills), func(i int) bool { return s.stills[i].begins > t }) - 1
	if i < 0 || t-s.stills[i].begins >= s.stills[i].lasts {
		return nil
	}
	found := &s.stills[i]
	if found.parts == nil {
		w := s.model.borrow()
		s.show(w.pose, t)
		found.parts = slices.Clone(s.model.place(w))
		w.giveBack()
	}
	return found
}

// findStill reports whether the animator shows one of its state's stills, with no blend or play. If so, it keeps that.
func (a *animator) findStill(now time.Duration) bool {
	a.still = nil
	if a.model.listener != nil || a.hasLayers(now) {
		return false
	}
	at := a.route.spotAt(a.position(now))
	if offsets, since := a.offsetsAt(at, now); len(offsets) > 0 && since < at.state.length {
		return false
	}
	if a.still = at.state.stillAt(at.at); a.still != nil {
		a.stillUntil = later(now, a.still.lasts-(at.at-a.still.begins))
	}
	return a.still != nil
}

// hasLayers reports whether anything lies over the set state.
func (a *animator) hasLayers(now time.Duration) bool {
	underWay := func(r release) bool { return r.timeLeft(now) > 0 }
	return a.extra != nil && (len(a.extra.plays) > 0 || slices.ContainsFunc(a.extra.releases, underWay))
}

// keepsStill reports whether the still that was last found is right for this instant, or the next one is. It moves on to that.
func (h *header) keepsStill() bool {
	if h.still == nil || !h.model.isCurrent() {
		return false
	}
	late := h.group.Now() - h.stillUntil
	if late < 0 {
		return true
	}
	next := h.still.next
	if next == nil || next.parts == nil || late >= next.lasts {
		return false
	}
	h.still, h.stillUntil = next, later(h.stillUntil, next.lasts)
	return true
}
