package co

import (
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
)

// A skip gives private ticks to its members: one task, or the tasks of a group and its subgroups.
// This file asks for skips and ends them, core_skiprun.go runs them, and core_skipmove.go enters and leaves them.
type skip struct {
	task  *Task
	group *Group // nil unless task is
	limit time.Duration
	// steps are the strands whose Skippable has asked for it. It ends with the last of
	// those. If this is nil, Skip was called, and it goes on to the end of its members.
	steps map[*strand]struct{}

	offspring []*offspring // of those Skippables

	agenda     agenda
	frames     int64     // how many private frames have passed
	entered    bool      // its members' waits are in its agenda, and their clocks hang under its timeline
	homes      [2]*clock // the usual parents of those clocks: the scaled one, and the unscaled one
	strands    int       // how many strands its members had when they were last counted
	mustCut    bool      // levels must be cut before the next private tick: see core_cut.go
	mustWake   bool      // waits have come into its agenda, some of which may end for that
	begun      bool
	over       bool
	suspension *suspension // nil unless the skip is waiting for goroutines
	triggers   ring        // the triggers of Skippables that wait for the skip to be over
}

func (k *skip) target() *pausable {
	if k.task != nil {
		return &k.task.extra.pausable
	}
	return &k.group.pausable
}

func (k *skip) holds(t *Task) bool { return t == k.task || k.group.contains(t.group) }

// members returns the tasks that are skipped, oldest first.
func (k *skip) members() []*Task {
	if k.task != nil {
		return []*Task{k.task}
	}
	tasks := k.group.tasksAfter(0)
	slices.Reverse(tasks)
	return tasks
}

// coveringSkip returns a skip that has been asked for the task or a group above it, and is not over. It may return nil.
func (t *Task) coveringSkip() *skip {
	for g := t.group; g != nil; g = g.parent {
		if g.skip != nil {
			return g.skip
		}
	}
	if t.extra == nil {
		return nil
	}
	return t.extra.skip
}

// askForSkip has k run as the outermost call ends. Its target must have no other.
func (s *Scheduler) askForSkip(k *skip) {
	if s.skips.running {
		s.skips.chained++
	}
	if s.skips.chained > s.maxSteps && s.running != nil {
		s.within(func() { s.failAt(s.running, ErrRunaway, false) })
		return
	}
	k.agenda.timeline, k.mustCut = s.ordinary.timeline.Fork(), true
	k.target().skip = k
	s.skips.asked = append(s.skips.asked, k)
}

// skipTask is Task.Skip. It extends a skip that only Skippables have asked for.
func (s *Scheduler) skipTask(t *Task, limit time.Duration) {
	switch k := t.ownClocks().skip; {
	case k == nil:
		s.askForSkip(&skip{task: t, limit: limit})
	case k.steps != nil:
		k.steps, k.mustCut = nil, true
		k.allow(limit)
		if k.suspension != nil { // the cut does not wait for its goroutines
			k.suspension = nil
			s.skips.asked = append(s.skips.asked, k)
		}
	}
}

// skipStep has the task of st skipped until endStepSkip is called for st, which is forked for a Skippable.
func (s *Scheduler) skipStep(st *strand, limit time.Duration) {
	t := st.task
	k := t.ownClocks().skip
	if k == nil {
		k = &skip{task: t, steps: map[*strand]struct{}{}}
		s.askForSkip(k)
	}
	if k.steps != nil {
		k.steps[st] = struct{}{}
		o := s.offspringOf(st)
		o.skip, k.offspring = k, append(k.offspring, o)
		k.allow(limit)
	}
	s.noteStepSkip(t)
}

// endStepSkip is called when the Skippable of st is over. It ends the skip if no other Skippable needs it.
func (s *Scheduler) endStepSkip(st *strand) {
	x := st.task.extra
	if x == nil || x.skip == nil || x.skip.steps == nil {
		return
	}
	delete(x.skip.steps, st)
	if len(x.skip.steps) == 0 {
		s.endSkip(x.skip)
	}
}

// noteStepSkip keeps the task's triggers from beginning in this tick, so that one press of a polled key skips one scene.
func (s *Scheduler) noteStepSkip(t *Task) { t.extra.triggersFrom = s.frame + 1 }

// allow lets the skip pass at least that much more time.
func (k *skip) allow(more time.Duration) {
	var now time.Duration
	if k.begun {
		now = k.agenda.timeline.Now()
	}
	k.limit = max(k.limit, now+min(more, math.MaxInt64-now))
}

// endSkip may be called at any time after askForSkip, also in the middle of a private tick. It runs no user code.
func (s *Scheduler) endSkip(k *skip) {
	if k.entered {
		s.leaveSkip(k)
	}
	k.over, k.suspension, k.target().skip = true, nil, nil
	if k.group == nil && k.task.Done() {
		return
	}
	s.override(k, false)
	if k.steps != nil {
		s.noteStepSkip(k.task)
	}
	if k.begun {
		s.emitFor(hook.SkipEnded, k.task, k.group)
	}
	s.awaken(k.triggers.TakeAll(nil))
}
