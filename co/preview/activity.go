package preview

import (
	"fmt"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// maxLiveTasks is how many tasks the timeline follows at once. More would make the page slow, and could not be read anyway.
const maxLiveTasks = 2000

// notRecorded is the end of a bar that goes on after the scene, or the window, has ended.
const notRecorded = "not recorded"

// activity is what a scene's tasks did in a window of its frames. See window.go.
type activity struct {
	From   int          `json:"from"`
	To     int          `json:"to"`     // the frame after the window's last, or -1 if the window goes on to the end
	Bars   []*bar       `json:"bars"`   // in the order in which they began
	Waits  []string     `json:"waits"`  // the texts of the spans
	Inputs []frameEvent `json:"inputs"` // those of a tape, and the changes of its values
}

// A frameEvent is an input or a failure on a tape.
type frameEvent struct {
	Name  string `json:"name"`
	Frame int    `json:"frame"`
	Text  string `json:"text"`
}

// A bar is the life of a task, a branch or a named step. Its exported fields, but for Name, From, To and End, are set by result.
type bar struct {
	Name   string   `json:"name"`
	Parent int      `json:"parent"`           // an index into Bars, or -1 for a task
	Task   uint64   `json:"task"`             // the id of a task, or 0 for a branch or a step
	Groups []string `json:"groups,omitempty"` // the names of a task's groups, outermost first
	From   int      `json:"from"`
	To     int      `json:"to"`
	End    string   `json:"end"`   // what it reads from frame To on, or "" while it is open
	Spans  [][3]int `json:"spans"` // each is a first frame, the frame after the last, and an index into Waits

	parent  *bar
	depth   int // of a step in its task or branch
	task    *co.Task
	groups  *hook.GroupPath
	spans   []span
	waiting bool // its last span is open
	failed  bool
}

// A span is the frames after which a bar was waiting on one thing.
type span struct {
	from, to int // while the span is open, to is when its wait last began
	text     string
	step     instr.Instruction // stands in for an empty text, which is not worth making before the window
}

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
	open         map[strand][]*bar // for each live strand, its own bar and then those of the steps that it is in
	liveTasks    int
	size         int  // of what is recorded, as window.go counts it
	leftOut      bool // some tasks were not recorded even within the window
}

func recordActivity(r *replay) *activityRecorder {
	a := &activityRecorder{activity: activity{To: -1}, replay: r, open: map[strand][]*bar{}, stopWatching: func() {}}
	a.watch(hook.Of(r.player))
	r.onTape = a.watch
	return a
}

func (a *activityRecorder) watch(hub *hook.Hub[*co.Task]) {
	const kinds = hook.Started | hook.Ended | hook.Waiting | hook.Held | hook.Entered | hook.Left | hook.Failed |
		hook.CallerBegan | hook.ValueChanged
	a.stopWatching()
	a.hub, a.stopWatching = hub, hub.Observe(kinds, a.see)
}

func (a *activityRecorder) see(e event) {
	switch bars := a.open[e.Strand]; {
	case e.Kind == hook.CallerBegan, e.Kind == hook.ValueChanged:
		a.input(e.Input)
	case e.Kind == hook.Started:
		a.start(e)
	case bars != nil:
		a.follow(e, bars)
	}
	if a.size >= maxWindowSize {
		a.moveOrEndWindow()
	}
}

func (a *activityRecorder) follow(e event, bars []*bar) {
	innermost := bars[len(bars)-1]
	switch e.Kind {
	case hook.Waiting:
		a.waitOn(innermost, e.Step)
	case hook.Held:
		a.wait(innermost, span{text: "paused"})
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
		for b := innermost; b != nil; b = b.parent {
			b.failed = true
		}
	}
}

func (a *activityRecorder) input(in *hook.Input) {
	if in != nil && isPlayersInput(in.Name) && a.replay.frame >= a.From {
		a.Inputs = append(a.Inputs, frameEvent{in.Name, a.replay.frame, fmt.Sprintf("%.200s", in.Argument)})
		a.size++
	}
}

func (a *activityRecorder) start(e event) {
	var b *bar
	switch id, above := e.Strand.TaskID(), a.open[e.Strand.Parent()]; {
	case above != nil:
		b = &bar{Name: fmt.Sprint("branch ", e.Strand.Branch()), parent: above[len(above)-1]}
		if step, ok := e.Step.Op().(instr.NamedStep); ok { // the branch and the step are then one bar
			b.Name, b.depth = step.StepName(), -1
		}
	case e.Strand.Parent() != nil: // its task is left out
		return
	case a.liveTasks == maxLiveTasks:
		a.leftOut = true
		a.hub.IgnoreTasksAfter(id - 1)
		return
	default:
		b = &bar{Name: fmt.Sprint("task ", id), Task: id, task: e.Strand.Task(), groups: e.Groups}
		a.liveTasks++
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
	a.wait(outer, span{text: step.StepName()})
	b := &bar{Name: step.StepName(), parent: outer, depth: e.Depth}
	a.add(b)
	a.open[e.Strand] = append(bars, b)
}

func (a *activityRecorder) add(b *bar) {
	b.From = a.replay.frame
	a.Bars = append(a.Bars, b)
	a.size += b.size()
}

func (a *activityRecorder) waitOn(b *bar, step instr.Instruction) {
	if a.replay.frame < a.From {
		a.wait(b, span{step: step})
	} else {
		a.wait(b, span{text: step.String()})
	}
}

// wait begins a span. A loop that waits on the same thing in every frame has one span, and not one a frame.
func (a *activityRecorder) wait(b *bar, s span) {
	frame := a.replay.frame
	if b.waiting && s.text != "" {
		if last := &b.spans[len(b.spans)-1]; last.text == s.text && last.to >= frame-1 {
			last.to = frame
			return
		}
	}
	a.endSpan(b, frame)
	s.from, s.to = frame, frame
	b.spans, b.waiting = append(b.spans, s), true
	a.size++
}

// endSpan drops a span that no frame of the window has seen.
func (a *activityRecorder) endSpan(b *bar, frame int) {
	if !b.waiting {
		return
	}
	b.waiting = false
	last := len(b.spans) - 1
	b.spans[last].to = frame
	if b.spans[last].from == frame || frame <= a.From {
		b.spans = b.spans[:last]
		a.size--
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
	if b.parent != nil {
		return
	}
	if a.liveTasks--; a.liveTasks == maxLiveTasks/2 {
		a.hub.IgnoreTasksAfter(0) // there is room again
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

// result returns the recording as the page needs it.
func (a *activityRecorder) result(n *notices) activity {
	a.dropBeforeWindow()
	barIndex, waitIndex := map[*bar]int{nil: -1}, map[string]int{}
	for i, b := range a.Bars {
		barIndex[b], b.Parent = i, barIndex[b.parent]
		if name := b.task.Name(); name != "" { // only now, since a task is named after it has begun
			b.Name = name
		}
		for g := b.groups; g != nil; g = g.Parent {
			if g.Name != "" {
				b.Groups = slices.Insert(b.Groups, 0, g.Name)
			}
		}
		for _, s := range b.spans {
			if s.text == "" {
				s.text = s.step.String()
			}
			if _, known := waitIndex[s.text]; !known {
				waitIndex[s.text] = len(a.Waits)
				a.Waits = append(a.Waits, a.replay.requester.wait(s.text))
			}
			b.Spans = append(b.Spans, [3]int{s.from, s.to, waitIndex[s.text]})
		}
	}
	if a.leftOut {
		n.addf("The scene has more tasks at once than the timeline can show. The later ones are left out.")
	}
	return a.activity
}
