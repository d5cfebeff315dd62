package co

import (
	"iter"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Routine is a coroutine: a function that yields what it waits for.
//
// It must return once yield is false, which means that it was stopped. If it yields again, or calls the yield of
// another task or branch, it gets a panic that says so. A [Script] needs no such checks.
type Routine = iter.Seq[wait.Instruction]

// Start runs r as a new task of the group. It is [Group.Play] of wait.For(r).
func (g *Group) Start(r Routine) *Task {
	if r == nil {
		panic("co.Start: r is nil: pass the routine to run")
	}
	return g.Play(wait.Instruction(instr.New(forOp(r), 0)))
}

// Play runs step as a new task of the group. The task runs up to its first real wait before Play returns: inside a
// tick or outside, and in a paused group too. If it fails meanwhile, the running or next Tick reports that.
//
// On a closed group or scheduler, Play runs nothing and returns a task that is done with [ErrClosed].
func (g *Group) Play(step wait.Instruction) *Task {
	s := g.owner()
	s.mustBeRepeatable("co.Start or co.Play")
	if g.isClosed() {
		return &Task{extra: &taskExtras{failure: &failure{err: ErrClosed}}}
	}
	s.started++
	t := new(Task)
	t.id, t.strand.task, t.strand.link.Waiter = s.started, t, &t.strand
	t.strand.offer(instr.Instruction(step))
	g.admit(t)
	if s.running != nil {
		s.adopt(t)
	}
	t.startedFrozen = g.frozen
	begin := launch
	if s.startIsTooDeep() {
		begin = launchTooDeep
	}
	s.driveWith(&t.strand, len(s.batch.Items), begin, serving)
	t.startedFrozen = false
	s.afterCall()
	return t
}

func launch(s *Scheduler, st *strand) {
	steps := -1 // the instruction that it was started with is not a step of its own
	if starter := s.running; starter != nil {
		steps += s.stepsOf(starter.task)
	}
	s.setSteps(st.task, steps)
	s.emit(hook.Started, st)
	s.push(st)
}

func launchTooDeep(s *Scheduler, st *strand) {
	launch(s, st)
	s.fail(st, ErrTooDeep)
}

// endTask is the last that happens to a task, after all its clean-up.
func (s *Scheduler) endTask(t *Task) {
	from, g := len(s.batch.Items), t.group
	s.batch.Items = g.dismiss(t, s.batch.Items)
	if x := t.extra; x != nil {
		if x.failure != nil {
			s.conclude(x.failure)
		}
		if x.skip != nil {
			s.endSkip(x.skip)
		}
		s.batch.Items = x.waiters.TakeAll(s.batch.Items)
		x.pausable = pausable{}
	}
	for ; g != nil && g.tasks == 0; g = g.parent {
		if g.skip != nil {
			s.endSkip(g.skip)
		}
	}
	st := &t.strand
	// A handle that is kept holds on to nothing, not even itself.
	st.wait, st.extra, st.fork, st.task, st.link.Waiter, st.timer.Owner = instr.Instruction{}, nil, nil, nil, nil, nil
	if len(s.batch.Items) > from {
		s.awaken(s.batch.Items[from:])
		s.batch.Truncate(from)
	}
}
