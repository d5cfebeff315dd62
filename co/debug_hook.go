package co

import (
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
	if kind == hook.Switched && s.labelling.recorders > 0 {
		s.labelsOf(st).Apply()
	}
	e := s.newEvent(kind)
	if st != nil {
		st.describeIn(e)
	}
	s.hub.Emit(e)
}

// newEvent returns an event to fill in. It first emits the unheard firings, which happened earlier.
func (s *Scheduler) newEvent(kind hook.Kind) *event {
	if s.signals != nil && s.signals.hasNews.Load() {
		s.tellOfUnheard()
	}
	return s.hub.New(kind)
}

// emitEvent emits a whole event by copying it, which is too slow for the common ones.
func (s *Scheduler) emitEvent(rare event) {
	e := s.newEvent(rare.Kind)
	*e = rare
	s.hub.Emit(e)
}

func (st *strand) describeIn(e *event) {
	e.Strand, e.Step, e.Task, e.TaskID = st, st.shown(), st.task, st.task.id
	e.Groups = st.Groups()
	e.InBranch, e.Caught = st.parent != nil, st.fate == catching
	e.OneFrame = e.Kind&(hook.Waiting|hook.Woken|hook.Cut) != 0 && st.wait.LastsOneFrame()
}

//go:noinline
func (s *Scheduler) emitSwitch() { s.emitNow(hook.Switched, s.running) }

// emitLevel is emit for the top level of st.
func (s *Scheduler) emitLevel(kind hook.Kind, st *strand) {
	if s.watches(kind, st) {
		s.emitEvent(event{Kind: kind, Strand: st, Step: st.top.instruction(), Depth: st.levelCount() - 1})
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
		s.emitEvent(event{Kind: kind, Group: g.fullLabel(), Now: g.Now()})
	}
}

func (st *strand) Task() *Task        { return st.task }
func (st *strand) TaskID() uint64     { return st.task.id }
func (st *strand) Branch() int        { return len(st.parent.fork.branches) - 1 }
func (st *strand) Live() bool         { return st.fate == live }
func (st *strand) Now() time.Duration { return st.clock().Now() }
func (st *strand) Place() string      { return st.scheduler().nearestPlace(st, true) }

func (st *strand) Groups() *hook.GroupPath {
	if st.task.Done() {
		return nil
	}
	return st.task.group.path
}

func (st *strand) Parent() hook.Strand[*Task] {
	if st.parent == nil {
		return nil
	}
	return st.parent
}

func (st *strand) Origin() instr.Instruction {
	if author, coroutine := st.Author(); author != nil {
		return coroutine
	}
	return st.shown()
}

func (st *strand) Author() (hook.Strand[*Task], instr.Instruction) {
	for at := st; at != nil; at = at.parent {
		if l := at.coroutine(); l != nil {
			return at, l.instruction()
		}
	}
	return nil, instr.Instruction{}
}

func (st *strand) NamedStep() instr.NamedStep {
	for at := st; at != nil; at = at.parent {
		for _, l := range at.levelsOutward() {
			if step, ok := l.op.(instr.NamedStep); ok {
				return step
			}
		}
	}
	return nil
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
		!s.listNeedsTick(&a.frames) && !s.motionsNeedTick(a) && !s.listNeedsTick(&a.endOfTick)
}

func (c controls) Waits() (waits []event) {
	for t := range c.s.Tasks() {
		if st := &t.strand; st.atRest() {
			e := event{Kind: hook.Waiting}
			if st.waitKind == instr.NoKind {
				e.Kind = hook.Held
			}
			st.describeIn(&e)
			waits = append(waits, e)
		}
	}
	return waits
}
