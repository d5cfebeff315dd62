package preview

import (
	"fmt"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// More than these would make the page slow, and could not be read anyway.
const (
	maxTasks = 2000
	maxMarks = 100_000 // bars and spans together
)

// notRecorded is the end of a bar that goes on after the scene, or the recording, has ended.
const notRecorded = "not recorded"

// activity is what a scene's tasks did.
type activity struct {
	Bars  []*bar   `json:"bars"`  // in the order in which they began
	Waits []string `json:"waits"` // the texts of the spans
}

// A bar is the life of a task, a branch or a named step.
type bar struct {
	Name   string `json:"name"`
	Parent int    `json:"parent"` // an index into Bars, or -1 for a task
	From   int    `json:"from"`
	To     int    `json:"to"`
	End    string `json:"end"` // what it reads from frame To on
	Spans  []span `json:"spans"`

	index   int
	depth   int // of a step in its task or branch
	task    *co.Task
	waiting bool // its last span is open
	failed  bool
}

// A span is a first frame, the frame after the last, and an index into Waits: what was waited on after each of them.
type span [3]int

type (
	event  = hook.Event[*co.Task]
	strand = hook.Strand[*co.Task]
)

// An activityRecorder builds the bars from the scheduler's events.
type activityRecorder struct {
	activity
	replay       *replay
	hub          *hook.Hub[*co.Task]
	stopWatching func()
	open         map[strand][]*bar // its own, and then those of the steps that it is in
	waitIndex    map[string]int
	marks        int
	leftOut      bool
}

func recordActivity(r *replay) *activityRecorder {
	a := &activityRecorder{replay: r, hub: hook.Of(r.player), open: map[strand][]*bar{}, waitIndex: map[string]int{}}
	a.stopWatching = a.hub.Observe(hook.Started|hook.Ended|hook.Waiting|hook.Held|hook.Entered|hook.Left|hook.Failed, a.see)
	return a
}

func (a *activityRecorder) see(e event) {
	if e.Kind == hook.Started {
		a.start(e)
		return
	}
	bars := a.open[e.Strand]
	if bars == nil {
		return
	}
	innermost := bars[len(bars)-1]
	switch e.Kind {
	case hook.Waiting:
		a.wait(innermost, e.Step.String())
	case hook.Held:
		a.wait(innermost, "paused")
	case hook.Entered:
		a.enter(e, bars)
	case hook.Left:
		if len(bars) > 1 && innermost.depth == e.Depth {
			a.end(innermost, e.Strand)
			a.open[e.Strand] = bars[:len(bars)-1]
		}
	case hook.Ended:
		a.end(bars[0], e.Strand)
		delete(a.open, e.Strand)
	case hook.Failed:
		for b := innermost; b != nil; b = a.parentOf(b) {
			b.failed = true
		}
	}
	if a.marks >= maxMarks {
		a.leftOut = true
		a.stopAt(a.replay.frame)
	}
}

func (a *activityRecorder) parentOf(b *bar) *bar {
	if b.Parent < 0 {
		return nil
	}
	return a.Bars[b.Parent]
}

func (a *activityRecorder) start(e event) {
	id := e.Strand.TaskID()
	if id > maxTasks {
		a.leftOut = true
		a.hub.IgnoreTasksAfter(maxTasks)
		return
	}
	b := &bar{Name: fmt.Sprint("task ", id), Parent: -1, task: e.Strand.Task()}
	if above := a.open[e.Strand.Parent()]; above != nil {
		b = &bar{Name: fmt.Sprint("branch ", e.Strand.Branch()), Parent: above[len(above)-1].index}
		if step, ok := e.Step.Op().(instr.NamedStep); ok { // the branch and the step are then one bar
			b.Name, b.depth = step.StepName(), -1
		}
	}
	a.add(b)
	a.open[e.Strand] = []*bar{b}
}

func (a *activityRecorder) enter(e event, bars []*bar) {
	step, named := e.Step.Op().(instr.NamedStep)
	if !named || e.Depth == 0 && bars[0].depth < 0 {
		return
	}
	outer := bars[len(bars)-1]
	a.wait(outer, step.StepName())
	b := &bar{Name: step.StepName(), Parent: outer.index, depth: e.Depth}
	a.add(b)
	a.open[e.Strand] = append(bars, b)
}

func (a *activityRecorder) add(b *bar) {
	b.index, b.From = len(a.Bars), a.replay.frame
	a.Bars = append(a.Bars, b)
	a.marks++
}

// wait begins a span. A loop that waits on the same thing in every frame has one span, and not one a frame.
func (a *activityRecorder) wait(b *bar, text string) {
	index, known := a.waitIndex[text]
	if !known {
		index = len(a.Waits)
		a.waitIndex[text] = index
		a.Waits = append(a.Waits, text)
	}
	frame := a.replay.frame
	if b.waiting {
		if last := &b.Spans[len(b.Spans)-1]; last[2] == index && last[1] >= frame-1 {
			last[1] = frame // while it is open, this is when its wait last began
			return
		}
	}
	a.endSpan(b, frame)
	b.Spans = append(b.Spans, span{frame, frame, index})
	b.waiting = true
	a.marks++
}

// endSpan drops a span that no frame has seen.
func (a *activityRecorder) endSpan(b *bar, frame int) {
	if !b.waiting {
		return
	}
	b.waiting = false
	last := len(b.Spans) - 1
	b.Spans[last][1] = frame
	if b.Spans[last][0] == frame {
		b.Spans = b.Spans[:last]
		a.marks--
	}
}

func (a *activityRecorder) end(b *bar, s strand) {
	b.To = a.replay.frame
	a.endSpan(b, b.To)
	switch {
	case b.failed:
		b.End = "failed"
	case s.Live():
		b.End = "done"
	default:
		b.End = "stopped"
	}
}

// stop ends the recording after this frame, before the replay's own clean-up stops the tasks.
func (a *activityRecorder) stop() { a.stopAt(a.replay.frame + 1) }

func (a *activityRecorder) stopAt(frame int) {
	a.stopWatching()
	for _, bars := range a.open {
		for _, b := range bars {
			b.To, b.End = frame, notRecorded
			a.endSpan(b, frame)
		}
	}
	clear(a.open)
}

func (a *activityRecorder) result(n *notices) activity {
	for _, b := range a.Bars {
		if name := b.task.Name(); name != "" { // only now, since a task is named after it has begun
			b.Name = name
		}
	}
	for i, text := range a.Waits {
		a.Waits[i] = a.replay.requester.wait(text)
	}
	if a.leftOut {
		n.addf("The scene has more tasks or waits than the timeline can show. The later ones are left out.")
	}
	return a.activity
}
