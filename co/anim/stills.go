package anim

import (
	"slices"
	"sort"
	"time"
)

// Stills are the pictures of a state from the time when nothing in it glides any more: a sprite's cells, or a held
// end. All the animators of a model share them, so most of a crowd or a screen has no pose to work out.
type stills struct {
	begins []time.Duration // in order; each still lasts until the next begins
	parts  [][]Placed      // for each still, nil until it is first shown
}

// maxStillParts limits the memory of one state's stills. A state that would need more keeps only its last.
const maxStillParts = 1 << 14

func newStills(s *state) *stills {
	var glidesUntil time.Duration
	for _, c := range s.curves {
		if !c.channel.jumps && c.varies() {
			glidesUntil = max(glidesUntil, c.end())
		}
	}
	begins := []time.Duration{glidesUntil}
	for _, c := range s.curves {
		for _, key := range c.keys {
			if c.channel.jumps && key.At > glidesUntil {
				begins = append(begins, key.At)
			}
		}
	}
	slices.Sort(begins)
	if begins = slices.Compact(begins); len(begins)*len(s.model.parents) > maxStillParts {
		begins = []time.Duration{begins[len(begins)-1]}
	}
	return &stills{begins, make([][]Placed, len(begins))}
}

// stillAt returns the parts that the state shows at time t, with no blend, and for how long. It returns nil if they are gliding.
func (s *state) stillAt(t time.Duration) (parts *[]Placed, lasts time.Duration) {
	if s.stills == nil {
		s.stills = newStills(s)
	}
	begins := s.stills.begins
	next := sort.Search(len(begins), func(i int) bool { return begins[i] > t })
	if next == 0 {
		return nil, 0
	}
	if s.stills.parts[next-1] == nil {
		w := s.model.borrow()
		s.show(w.pose, t)
		s.stills.parts[next-1] = slices.Clone(s.model.place(w))
		w.giveBack()
	}
	if next == len(begins) {
		return &s.stills.parts[next-1], never
	}
	return &s.stills.parts[next-1], begins[next] - t
}
