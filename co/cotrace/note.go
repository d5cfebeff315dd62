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

// A note is something that happened to a task or, if it has none, to a group, a signal or an input.
type note struct {
	who
	kind      hook.Kind
	branch    bool
	frame     int64
	now, wall time.Duration
	step      instr.Instruction
	stepName  string // of the innermost named step around it
	repeats   int    // how many like waits have followed this one
	*rarities
}

// rarities are what few notes have.
type rarities struct {
	group  string
	err    error
	firing *hook.Firing
	input  *hook.Input
}

// A waking is the end of a one-frame wait. It is not noted if the next thing that happens is a like wait.
type waking struct {
	strand strand // nil if there is none
	note   note
	fold   int64 // the number of the wait's note
}

func (r *Recorder) note(e *event) {
	st := e.Strand
	switch {
	case st == nil:
		r.noteWaking()
		r.noteWithoutTask(e)
		return
	case e.Kind == hook.Waiting && e.OneFrame && st == r.waking.strand && r.fold(e):
		return
	}
	r.noteWaking()
	if e.Kind == hook.Cut {
		if e.OneFrame {
			delete(r.folds, st)
		}
		if !e.Caught { // the stop, the failure or the end of a branch says all
			return
		}
	}
	n := &r.waking.note
	if e.Kind == hook.Woken && e.OneFrame {
		r.waking.strand, r.waking.fold = st, r.folds[st]
	} else {
		n = r.notes.next()
	}
	r.fill(n, e)
	switch {
	case e.Kind == hook.Waiting && e.OneFrame:
		r.folds[st] = r.notes.added
	case e.Kind == hook.Ended && !e.InBranch:
		if len(r.thisTick.owners)+len(r.lastTick.owners) > 0 {
			r.thisTick.ended = append(r.thisTick.ended, ending{st, n.who, r.running.origin})
		}
	case e.Kind == hook.Failed:
		n.rarities = &rarities{err: e.Err}
	}
}

// fill reads the clock only if that is not done at a switch anyway: see endRun.
func (r *Recorder) fill(n *note, e *event) {
	st := e.Strand
	n.who, n.kind, n.branch, n.frame = who{e.Task, e.TaskID, e.Groups}, e.Kind, e.InBranch, r.scheduler.Frame()
	n.now, n.step, n.stepName, n.repeats, n.rarities = st.Now(), e.Step, nameOf(st.NamedStep()), 0, nil
	isOwn := n.task == r.running.task
	if !isOwn {
		r.readClock()
	}
	n.wall, r.wallIsNow = r.wall, !isOwn && e.Kind&(hook.Started|hook.Woken) != 0
}

// fold counts a wait toward the note of the one that has just ended, if they are alike.
func (r *Recorder) fold(e *event) bool {
	first := r.notes.numbered(r.waking.fold)
	if first == nil || first.step.Kind() != e.Step.Kind() || !continues(e.Strand.NamedStep(), first.stepName) {
		return false
	}
	first.repeats++
	r.waking, r.wallIsNow = waking{}, false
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

// noteWaking notes a waking that no like wait has followed.
func (r *Recorder) noteWaking() {
	if r.waking.strand != nil {
		*r.notes.next() = r.waking.note
		delete(r.folds, r.waking.strand)
		r.waking = waking{}
	}
}

func (r *Recorder) noteWithoutTask(e *event) {
	n := r.notes.next()
	*n = note{
		kind: e.Kind, frame: r.scheduler.Frame(), now: e.Now, wall: r.readClock(),
		rarities: &rarities{group: e.Group, err: e.Err, firing: e.Firing, input: e.Input},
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
		n.who = r.running.who
	}
	if !f.Time.IsZero() {
		n.wall = f.Time.Sub(r.began)
	}
}

// inOrder returns the notes, oldest first. A signal that fired too early is learnt of late, and has only its frame.
// It is put at the end of that frame.
func (r *Recorder) inOrder() []note {
	r.catchUp()
	var notes []note
	for n := range r.notes.all() {
		notes = append(notes, *n)
	}
	slices.SortStableFunc(notes, func(a, b note) int { return cmp.Compare(a.frame, b.frame) })
	for i := len(notes) - 2; i >= 0; i-- {
		if notes[i].isEarly() {
			notes[i].wall = min(notes[i].wall, notes[i+1].wall)
		}
	}
	return notes
}

func (n *note) isEarly() bool { return n.kind == hook.Fired && n.firing.Early > 0 }
