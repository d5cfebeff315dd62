package co

import "github.com/coframe/coframe/internal/buffers"

// trimPeriod is the number of ticks between trims. What sits unused for a whole period is given back.
const trimPeriod = 256

// trim gives back the goroutines and the memory that a burst has left idle since the last trim.
func (s *Scheduler) trim() {
	a := &s.ordinary
	s.pool.Trim()
	s.batch.Trim()
	s.posts.Trim()
	a.arrivals.Trim()
	a.outside.Trim()
	a.motions.Trim()
	s.tweens.Trim()
	s.inbox.Trim()
	s.dropStillFollowers()
	s.root.subgroups = buffers.Trimmed(s.root.subgroups, 0)
}

// hasSpare reports whether further trims would give anything back.
func (s *Scheduler) hasSpare() bool {
	a := &s.ordinary
	return s.pool.Idle() > 0 || s.batch.Oversized() || s.posts.Oversized() || a.arrivals.Oversized() || a.outside.Oversized() ||
		a.motions.Oversized() || s.tweens.Oversized() || s.inbox.Oversized() || buffers.Oversized(s.root.subgroups, 0)
}
