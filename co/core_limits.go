package co

import (
	"math"
	"runtime"
)

// roomBelow reports whether st may have one more level.
func (s *Scheduler) roomBelow(st *strand) bool { return s.call.depth+int(st.depth) < s.maxDepth }

// tooDeep reports whether the current call has no room to run a strand.
func (s *Scheduler) tooDeep() bool { return s.call.depth >= s.maxDepth }

// countStep counts a step of t toward MaxSteps, and reports whether t may take it.
func (s *Scheduler) countStep(t *Task) bool {
	steps := min(s.stepsOf(t), math.MaxInt32-1) + 1
	s.setSteps(t, steps)
	return steps <= s.maxSteps
}

func (s *Scheduler) stepsOf(t *Task) int {
	if t.epoch != s.epoch {
		return 0
	}
	return int(t.steps)
}

func (s *Scheduler) setSteps(t *Task, steps int) { t.epoch, t.steps = s.epoch, int32(steps) }

// creditWake lowers the step count of a woken task to that of whoever woke it. Without this, a task that serves
// very many posts, timers or other tasks in one tick would be taken for a runaway. A nested wake gives no
// credit, since a chain of tasks that each woke the next one twice could then run for an exponential time.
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

// startIsTooDeep reports whether the task that its caller, Play, is about to start must fail with ErrTooDeep.
func (s *Scheduler) startIsTooDeep() bool {
	if s.overflows != nil && s.call.floor == nil { // any recursion is over
		s.overflows = nil
	}
	if s.running == nil {
		return false
	}
	tooDeep := s.call.depth+int(max(s.running.depth, 1)) >= s.maxDepth
	return (tooDeep || s.overflows != nil) && s.siteOverflows(tooDeep)
}

// siteOverflows counts a start that is too deep against its site, and reports whether the start is refused.
func (s *Scheduler) siteOverflows(tooDeep bool) bool {
	var at site
	runtime.Callers(4, at[:]) // past Callers, siteOverflows, startIsTooDeep and Play
	if !tooDeep && s.overflows[at] < maxOverflows {
		return false
	}
	if s.overflows == nil {
		s.overflows = map[site]int{}
	}
	s.overflows[at]++
	return true
}
