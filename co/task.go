package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Task is a running coroutine or instruction. All its methods are safe on nil, which is a task that is done.
type Task struct {
	group         *Group // nil once done
	paused        bool
	overridden    bool // a skip lifts its pause, and its groups'
	hasClocks     bool // it has clocks of its own, since it has been paused or skipped
	startedFrozen bool // its first run, in a paused group, is under way
	stopped       bool
	epoch         uint32 // the scheduler's epoch in which steps was counted
	steps         int32
	strand        strand

	id           uint64 // counts from 1, in start order
	older, newer *Task  // its neighbours in its group's list of tasks
	extra        *taskExtras
}

// taskExtras holds what most tasks never need.
type taskExtras struct {
	pausable
	name         string
	failure      *failure
	labels       taskLabels
	waiters      ring
	triggersFrom int64      // the first frame in which the trigger of a Skippable may begin
	startedIn    *offspring // the innermost Skippable whose offspring it is, or nil
	carried      bool       // a skip is carrying it as such
	shortPlays   *instr.ShortPlays
}

func (t *Task) extras() *taskExtras {
	if t.extra == nil {
		t.extra = new(taskExtras)
	}
	return t.extra
}

// Done reports whether the task has ended, and all its clean-up has run.
func (t *Task) Done() bool { return t == nil || t.group == nil }

// Err returns nil while the task is not done, and if it ran to its end.
// Else it returns its failure, or [ErrStopped], or [ErrClosed] if it never ran.
// A panic in its clean-up is a failure, even after a stop, and is joined to an earlier one.
// Of very many failures, the first eight are kept and the rest are counted.
func (t *Task) Err() error {
	switch {
	case t == nil || !t.Done():
		return nil
	case t.extra != nil && t.extra.failure != nil:
		return t.extra.failure.err
	case t.stopped:
		return ErrStopped
	}
	return nil
}

// Current returns the innermost thing that the task waits on. An All, a Race, a Select or a Timeout counts as one
// thing. It returns false if the task is running, ending or done.
func (t *Task) Current() (wait.Instruction, bool) {
	if t.Done() || t.strand.fate != live || t.group.scheduler.busy(&t.strand) {
		return wait.Instruction{}, false
	}
	return wait.Instruction(t.strand.shown()), true
}

// Named gives the task a name for errors and [Scheduler.Dump], and returns the task.
// A failure is named when it is reported, so the name covers one that happened within Start.
func (t *Task) Named(name string) *Task {
	if t == nil {
		return nil
	}
	if t.Done() {
		t.extras().name = name
		return t
	}
	s := t.group.scheduler
	if s.watchdog != nil {
		s.watchdog.locked(func() { t.extras().name = name })
	} else {
		t.extras().name = name
	}
	s.rename(t)
	return t
}

// Name returns the name given by [Task.Named], or "".
func (t *Task) Name() string {
	if t == nil || t.extra == nil {
		return ""
	}
	return t.extra.name
}

// label names the task and, until it is done, its named groups.
func (t *Task) label() string {
	switch {
	case t == nil:
		return "no task"
	case t.Done():
		return t.labelIn(nil)
	}
	return t.labelIn(t.group.path)
}

func (t *Task) labelIn(groups *hook.GroupPath) string { return hook.TaskLabel(t.id, t.Name(), groups) }
