package cotrace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// An entry is one recorded event. It happened to a task or, if it has no task, to a group, a signal or an input.
type entry struct {
	taskRef
	kind      hook.Kind
	branch    bool // branch is true if the event happened in a branch of the task.
	frame     int64
	now, wall time.Duration
	step      instr.Instruction
	stepName  string // stepName names the innermost named step around the event.
	repeats   int    // repeats counts the later waits that have been folded into this entry.
	*details
}

// details holds the fields that few entries need, which keeps the other entries small.
type details struct {
	group  string
	err    error
	firing *hook.Firing
	input  *hook.Input
}

// A pendingWake is the end of a one-frame wait, which is not in the log yet. If the strand at once waits again
// in the same way, the wake is dropped, and the new wait is folded into the entry of the first.
type pendingWake struct {
	strand strand // strand is nil if no wake is pending.
	entry  entry
	fold   int64 // fold is the number of the entry of the wait that has ended.
}

// log adds an event to the entries.
func (r *Recorder) log(e *event) {
	st := e.Strand
	switch {
	case st == nil:
		r.flushWake()
		r.logWithoutTask(e)
		return
	case e.Kind == hook.Waiting && e.OneFrame && st == r.pendingWake.strand && r.fold(e):
		return
	}
	r.flushWake()
	if e.Kind == hook.Cut {
		if e.OneFrame {
			delete(r.folds, st)
		}
		if !e.Caught { // The entry of the stop, the failure or the end of the branch already tells of this.
			return
		}
	}
	n := &r.pendingWake.entry
	if e.Kind == hook.Woken && e.OneFrame {
		r.pendingWake.strand, r.pendingWake.fold = st, r.folds[st]
	} else {
		n = r.entries.next()
	}
	r.fill(n, e)
	switch {
	case e.Kind == hook.Waiting && e.OneFrame:
		r.folds[st] = r.entries.added
	case e.Kind == hook.Ended && !e.InBranch:
		if len(r.thisTick.owners)+len(r.lastTick.owners) > 0 {
			r.thisTick.ended = append(r.thisTick.ended, endedStrand{st, n.taskRef, r.running.origin})
		}
	case e.Kind == hook.Failed:
		n.details = &details{err: e.Err}
	}
}

// fill makes n the entry of an event. It does not read the clock for an event of the running task,
// since the next switch of task reads it anyway: see endSpan.
func (r *Recorder) fill(n *entry, e *event) {
	st := e.Strand
	n.taskRef, n.kind, n.branch, n.frame = taskRef{e.Task, e.TaskID, e.Groups}, e.Kind, e.InBranch, r.scheduler.Frame()
	n.now, n.step, n.stepName, n.repeats, n.details = st.Now(), e.Step, nameOf(st.NamedStep()), 0, nil
	isRunning := n.task == r.running.task
	if !isRunning {
		r.readClock()
	}
	n.wall, r.wallIsNow = r.wall, !isRunning && e.Kind&(hook.Started|hook.Woken) != 0
}

// fold counts a wait as a repeat of the one that has just ended, and reports whether it could.
// The two must be of one kind, and in one named step.
func (r *Recorder) fold(e *event) bool {
	first := r.entries.numbered(r.pendingWake.fold)
	if first == nil || first.step.Kind() != e.Step.Kind() || !continues(e.Strand.NamedStep(), first.stepName) {
		return false
	}
	first.repeats++
	r.pendingWake, r.wallIsNow = pendingWake{}, false
	return true
}

// continues reports whether step is the one of that name, or a later turn of a save.While that polls.
func continues(step instr.NamedStep, name string) bool {
	if saved, ok := step.(*progress.Step); ok && saved.Turn > 1 {
		return strings.HasPrefix(name, saved.Name+" ")
	}
	return nameOf(step) == name
}

func nameOf(step instr.NamedStep) string {
	if step == nil {
		return ""
	}
	return step.StepName()
}

// flushWake logs the pending wake, if there is one, since no repeat of its wait has followed.
func (r *Recorder) flushWake() {
	if r.pendingWake.strand != nil {
		*r.entries.next() = r.pendingWake.entry
		delete(r.folds, r.pendingWake.strand)
		r.pendingWake = pendingWake{}
	}
}

func (r *Recorder) logWithoutTask(e *event) {
	n := r.entries.next()
	*n = entry{
		kind: e.Kind, frame: r.scheduler.Frame(), now: e.Now, wall: r.readClock(),
		details: &details{group: e.Group, err: e.Err, firing: e.Firing, input: e.Input},
	}
	r.wallIsNow = false
	if e.Group == "" {
		n.now = r.scheduler.Now()
	}
	f := e.Firing
	if f == nil {
		return
	}
	n.frame = f.Frame
	if f.Early == 0 {
		n.taskRef = r.running.taskRef
	}
	if !f.Time.IsZero() {
		n.wall = f.Time.Sub(r.began)
	}
}

// inOrder returns the entries, oldest first. The recorder learns of a Fire that came before any task had waited on
// that signal only when a task does wait. Such a Fire has only a frame number, so it is put at the end of that frame.
func (r *Recorder) inOrder() []entry {
	r.catchUp()
	var entries []entry
	for n := range r.entries.all() {
		entries = append(entries, *n)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.frame, b.frame) })
	for i := len(entries) - 2; i >= 0; i-- {
		if entries[i].isEarly() {
			entries[i].wall = min(entries[i].wall, entries[i+1].wall)
		}
	}
	return entries
}

func (n *entry) isEarly() bool { return n.kind == hook.Fired && n.firing.Early > 0 }
