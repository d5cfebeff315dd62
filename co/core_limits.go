package co

import "runtime"

// roomBelow reports whether st may have one more level.
func (s *Scheduler) roomBelow(st *strand) bool { return s.call.depth+int(st.depth) < s.maxDepth }

// tooDeep reports whether the current call has no room to run a strand.
func (s *Scheduler) tooDeep() bool { return s.call.depth >= s.maxDepth }

// countStep reports whether t may take one more step.
func (s *Scheduler) countStep(t *Task) bool {
	s.setSteps(t, s.stepsOf(t)+1)
	return t.steps <= s.maxSteps
}

func (s *Scheduler) stepsOf(t *Task) int {
	if t.epoch != s.epoch {
		return 0
	}
	return t.steps
}

func (s *Scheduler) setSteps(t *Task, steps int) { t.epoch, t.steps = s.epoch, steps }

// creditWake keeps a task that serves very many posts, timers or other tasks in one tick from being taken for a
// runaway: it is charged no more than whoever woke it. A nested wake gives no credit, since tasks that each woke the
// next one twice could then go on for longer than anyone would wait.
func (s *Scheduler) creditWake(t *Task) {
	if s.call.nested {
		return
	}
	wakers := 0
	if floor := s.call.floor; floor != nil {
		wakers = s.stepsOf(floor.task)
	}
	s.setSteps(t, min(s.stepsOf(t), wakers))
}

// maxOverflows is how many starts from one site may be too deep, before all of them are taken to
// be. Without it, a routine that starts itself twice would fill a tree as deep as MaxDepth.
const maxOverflows = 100

// A site is the callers of a Start or a Play. It tells the starts of a recursion from those that are unrelated.
type site [6]uintptr

// overflowSite returns the site of the Play that calls it, if that is needed to judge the start.
func (s *Scheduler) overflowSite() *site {
	floor := s.running
	if s.call.floor == nil { // any recursion is over
		s.overflows = nil
	}
	if floor == nil || s.overflows == nil && s.call.depth+int(max(floor.depth, 1)) < s.maxDepth {
		return nil
	}
	at := new(site)
	runtime.Callers(3, at[:]) // past Callers, overflowSite and Play
	return at
}

// overflowing reports whether a start from the given site is too deep.
func (s *Scheduler) overflowing(at *site) bool {
	if at == nil || !s.tooDeep() && s.overflows[*at] < maxOverflows {
		return false
	}
	if s.overflows == nil {
		s.overflows = map[site]int{}
	}
	s.overflows[*at]++
	return true
}
