package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

func (st *strand) setTimer(d int64, late bool) {
	st.timer.Owner = st
	st.timer.Set(st.clock(), time.Duration(d), late)
}

func (s *Scheduler) beginTimer(st *strand, d int64) {
	if d <= 0 {
		return
	}
	if d != instr.Never {
		st.setTimer(d, false)
	}
	s.park(st, nil)
}

func (s *Scheduler) beginOver(st *strand, f instr.Over, d int64) {
	if d <= 0 {
		f(1)
		return
	}
	if f(0); st.fate == live {
		st.setTimer(d, false)
		st.count = int64(st.timer.Left())
		s.park(st, &s.frames.waiting)
	}
}

// progress is below 1, which is kept for the deadline, even where d is too long for a float to tell.
func progress(left, d int64) float64 {
	const almostOne = 1 - 0x1p-53
	if p := float64(d-left) / float64(d); p < almostOne {
		return p
	}
	return almostOne
}

// fireTimer is stage 1. It wakes the strand of the next timer, or returns false if no more are due.
func (s *Scheduler) fireTimer() bool {
	due := s.timeline.NextDue()
	if now := s.timeline.Now(); now-s.tick.epochAt >= time.Millisecond {
		s.tick.epochAt = now
		s.epoch++
	}
	if s.tick.nextTimer = nil; due == nil {
		return false
	}
	st, clock := due.Owner, due.Clock()
	if st.phase == forked {
		st = st.innermostTimeout()
		s.decide(st, timedOut)
	}
	s.push(st)
	s.tick.nextTimer = clock.First()
	if f, ok := st.wait.Op().(instr.Over); ok {
		f(1)
	}
	return true
}

// innermostTimeout returns the Timeout that goes first of those that are due at or below st, or nil.
func (st *strand) innermostTimeout() *strand {
	for _, b := range st.branches() {
		if inner := b.innermostTimeout(); inner != nil {
			return inner
		}
	}
	if st.phase == forked && st.timer.Due() {
		return st
	}
	return nil
}
