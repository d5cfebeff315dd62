package cotrace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A traceEvent is an entry of the Trace Event format. Its times are in microseconds.
type traceEvent struct {
	Name     string            `json:"name"`
	Category string            `json:"cat,omitempty"`
	Phase    string            `json:"ph"`
	Time     float64           `json:"ts"`
	Duration *float64          `json:"dur,omitempty"`
	Scope    string            `json:"s,omitempty"`
	Process  int               `json:"pid"`
	Thread   uint64            `json:"tid"`
	Args     map[string]string `json:"args,omitempty"`
}

// The phases that are used.
const (
	complete = "X"
	instant  = "i"
	metadata = "M"
)

// The viewer shows two processes. One has the ticks, with what ran in them, and the other has a row for each task.
const (
	schedulerProcess = 1
	tasksProcess     = 2
	ticksThread      = 1
)

// WriteJSON writes the recording in the Trace Event format, which Perfetto and chrome://tracing open.
// The first row shows each tick with what ran in it. Below, each task has a row of its waits and events.
// A wait that is not over reaches to the end, and one that began before the oldest event reaches back to that.
func (r *Recorder) WriteJSON(w io.Writer) error {
	mustWrite("WriteJSON", w)
	now := r.now()
	events := []traceEvent{
		naming("process_name", schedulerProcess, 0, "scheduler"), naming("thread_name", schedulerProcess, ticksThread, "ticks"),
		naming("process_name", tasksProcess, 0, "tasks"),
	}
	for run := range r.runs.all() {
		events = append(events, run.bar())
	}
	events = append(events, rowsOf(r.inOrder(), now)...)
	// Of two bars that begin together, a viewer takes the first to hold the second.
	slices.SortStableFunc(events, func(a, b traceEvent) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(b.length(), a.length()))
	})
	return json.NewEncoder(w).Encode(struct {
		Events []traceEvent `json:"traceEvents"`
		Unit   string       `json:"displayTimeUnit"`
	}{events, "ms"})
}

func (r *run) bar() traceEvent {
	e := traceEvent{Category: "run", Process: schedulerProcess, Thread: ticksThread, Args: map[string]string{"frame": fmt.Sprint(r.frame)}}
	switch {
	case r.task != nil:
		e.Name, e.Args["in"] = r.String(), functionOf(r.origin)
	case r.caller != nil:
		e.Name = r.caller.String()
	case r.tweens > 0:
		e.Name = instr.Count(r.tweens, "tween", "tweens")
	default:
		e.Name, e.Category = fmt.Sprint("frame ", r.frame), "tick"
	}
	return e.lasting(r.from, r.to)
}

// rows are the tasks' rows, as they are being made.
type rows struct {
	events []traceEvent
	oldest time.Duration
	byTask map[uint64]*row
}

// A row has bars for a task's own waits. Those of its branches overlap, which the bars of a row must not.
type row struct {
	waiting *note
	begun   bool // a note has told whether the task is waiting
}

func rowsOf(notes []note, now *moment) []traceEvent {
	rows := rows{byTask: map[uint64]*row{}}
	if len(notes) > 0 {
		rows.oldest = notes[0].wall
	}
	for i := range notes {
		rows.add(&notes[i])
	}
	for _, wait := range now.waits {
		row := rows.of(&wait)
		if row.waiting == nil {
			wait.wall, row.waiting = rows.oldest, &wait
		}
		rows.endBar(row, now.wall, "not yet")
	}
	return rows.events
}

func (r *rows) of(n *note) *row {
	if r.byTask[n.id] == nil {
		r.byTask[n.id], r.events = new(row), append(r.events, naming("thread_name", tasksProcess, n.id, n.String()))
	}
	return r.byTask[n.id]
}

func (r *rows) add(n *note) {
	e := traceEvent{
		Name: n.sentence(), Category: "event", Phase: instant, Scope: "t", Time: micros(n.wall),
		Process: tasksProcess, Thread: n.id, Args: map[string]string{"frame": fmt.Sprint(n.frame), "time": n.now.String()},
	}
	if n.task == nil {
		e.Process, e.Thread = schedulerProcess, ticksThread
	}
	r.events = append(r.events, e)
	if n.task == nil {
		return
	}
	row := r.of(n)
	if n.branch || n.kind&(beginsBar|endsBar|hook.Started) == 0 {
		return
	}
	if !row.begun && n.kind&(hook.Woken|hook.Cut) != 0 {
		row.waiting = &note{who: n.who, step: n.step, stepName: n.stepName, wall: r.oldest}
	}
	if row.waiting != nil {
		r.endBar(row, n.wall, n.verb())
	}
	row.begun = true
	if n.kind&beginsBar != 0 {
		row.waiting = n
	}
}

const (
	beginsBar = hook.Waiting | hook.Held
	endsBar   = hook.Woken | hook.Cut | hook.Stopped | hook.Failed | hook.Ended
)

func (r *rows) endBar(row *row, at time.Duration, how string) {
	n := row.waiting
	bar := traceEvent{Name: n.title(), Category: "wait", Process: tasksProcess, Thread: n.id, Args: map[string]string{"over": how}}
	r.events, row.waiting = append(r.events, bar.lasting(min(n.wall, at), at)), nil
}

// title labels the bar of a wait.
func (n *note) title() string {
	title := n.waits()
	if n.kind == hook.Held {
		title = "held by a pause"
	}
	if n.stepName == "" {
		return title
	}
	return n.stepName + ": " + title
}

func naming(what string, process int, thread uint64, name string) traceEvent {
	return traceEvent{Name: what, Phase: metadata, Process: process, Thread: thread, Args: map[string]string{"name": name}}
}

func (e traceEvent) lasting(from, to time.Duration) traceEvent {
	duration := micros(to - from)
	e.Phase, e.Time, e.Duration = complete, micros(from), &duration
	return e
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (e traceEvent) length() float64 {
	if e.Duration == nil {
		return 0
	}
	return *e.Duration
}
