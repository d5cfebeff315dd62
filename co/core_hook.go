package co

import (
	"context"
	"runtime/pprof"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// This file is the scheduler's side of package hook.

type (
	event  = hook.Event[*Task]
	socket = hook.Socket[*Task]
)

// emit tells the observers, if there are any, what has happened to st. It may be nil.
func (s *Scheduler) emit(kind hook.Kind, st *strand) {
	if s.hub.Wants(kind) {
		s.emitNow(kind, st)
	}
}

func (s *Scheduler) emitNow(kind hook.Kind, st *strand) {
	if st != nil && s.hub.Ignores(st.task.id) {
		return
	}
	e := event{Kind: kind}
	if st != nil {
		e.Strand, e.Step = st, st.shown()
	}
	s.hub.Emit(e)
}

//go:noinline
func (s *Scheduler) emitSwitch() { s.emitNow(hook.Switched, s.running) }

// emitLevel is emit for the top level of st.
func (s *Scheduler) emitLevel(kind hook.Kind, st *strand) {
	if s.watches(kind, st) {
		s.hub.Emit(event{Kind: kind, Strand: st, Step: st.top.instruction(), Depth: st.levelCount() - 1})
	}
}

func (s *Scheduler) watches(kinds hook.Kind, st *strand) bool {
	return s.hub.Wants(kinds) && !s.hub.Ignores(st.task.id)
}

// emitFor is emit for a task or, if that is nil, a group.
func (s *Scheduler) emitFor(kind hook.Kind, t *Task, g *Group) {
	if t != nil {
		s.emit(kind, &t.strand)
	} else if s.hub.Wants(kind) {
		s.hub.Emit(event{Kind: kind, Group: g.label(), Now: g.Now()})
	}
}

func (st *strand) Task() *Task        { return st.task }
func (st *strand) TaskID() uint64     { return st.task.id }
func (st *strand) Branch() int        { return len(st.parent.fork.branches) - 1 }
func (st *strand) Live() bool         { return st.fate == live }
func (st *strand) Now() time.Duration { return st.clock().Now() }
func (st *strand) Place() string      { return st.scheduler().nearestPlace(st, true) }

func (st *strand) Parent() hook.Strand[*Task] {
	if st.parent == nil {
		return nil
	}
	return st.parent
}

func (st *strand) Origin() instr.Instruction {
	for at := st; at != nil; at = at.parent {
		if l := at.coroutine(); l != nil {
			return l.instruction()
		}
	}
	return st.shown()
}

func (st *strand) StepName() string {
	for at := st; at != nil; at = at.parent {
		for _, l := range at.levelsOutward() {
			if step, ok := l.op.(instr.NamedStep); ok {
				return step.StepName()
			}
		}
	}
	return ""
}

func (st *strand) Dismiss(depth int) {
	s := st.scheduler()
	from := len(s.batch.Items)
	s.cutAt(st, depth)
	s.drive(from, (*Scheduler).unwindIfCatching, serving)
	s.afterCall()
}

// controls keeps the methods of hook.Controls off the Scheduler.
type controls struct{ s *Scheduler }

func (c controls) AwaitsOnlyGoroutines() bool {
	s, a := c.s, &c.s.ordinary
	_, hasTimer := a.timeline.UntilNext()
	return !hasTimer && !s.hasMail() && !s.hasArrivals(a) &&
		!s.lineNeedsTick(&a.frames) && !s.motionsNeedTick(a) && !s.lineNeedsTick(&a.endOfTick)
}

func (c controls) LabelGoroutines(on bool) {
	if on {
		c.s.labellers++
	} else {
		c.s.labellers--
	}
	for _, t := range c.s.root.tasksAfter(0) {
		c.s.relabel(t)
	}
}

// relabel gives the task's goroutines the pprof labels that they should now have.
func (s *Scheduler) relabel(t *Task) {
	t.strand.walk(func(st *strand) {
		if st.worker == nil {
			return
		}
		st.worker.SetLabels(s.labelsFor(t))
		if !s.onStack(st) { // or else it takes them at its next yield
			s.pool.Do(func() { st.worker.Trace(0) })
		}
	})
}

func (s *Scheduler) labelsFor(t *Task) context.Context {
	switch {
	case s.labellers == 0:
		return context.Background()
	case t.Name() != "":
		return pprof.WithLabels(context.Background(), pprof.Labels("task", t.Name()))
	}
	return pprof.WithLabels(context.Background(), pprof.Labels("task", t.label()))
}
