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

// These are the phases of the Trace Event format that the recorder writes.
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
		nameEvent("process_name", schedulerProcess, 0, "scheduler"), nameEvent("thread_name", schedulerProcess, ticksThread, "ticks"),
		nameEvent("process_name", tasksProcess, 0, "tasks"),
	}
	for span := range r.spans.all() {
		events = append(events, span.bar())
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

func (r *span) bar() traceEvent {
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

// rows builds the viewer's row for each task, from the entries in order.
type rows struct {
	events []traceEvent
	oldest time.Duration
	byTask map[uint64]*row
}

// A row has a bar for each of a task's own waits. The waits of its branches get none, since they overlap, and bars in a row must not.
type row struct {
	waiting *entry
	known   bool // known is true once an entry has shown whether the task is waiting.
}

func rowsOf(entries []entry, now *snapshot) []traceEvent {
	rows := rows{byTask: map[uint64]*row{}}
	if len(entries) > 0 {
		rows.oldest = entries[0].wall
	}
	for i := range entries {
		rows.add(&entries[i])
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

func (r *rows) of(n *entry) *row {
	if r.byTask[n.id] == nil {
		r.byTask[n.id], r.events = new(row), append(r.events, nameEvent("thread_name", tasksProcess, n.id, n.String()))
	}
	return r.byTask[n.id]
}

func (r *rows) add(n *entry) {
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
	if !row.known && n.kind&(hook.Woken|hook.Cut) != 0 {
		row.waiting = &entry{taskRef: n.taskRef, step: n.step, stepName: n.stepName, wall: r.oldest}
	}
	if row.waiting != nil {
		r.endBar(row, n.wall, n.verb())
	}
	row.known = true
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
func (n *entry) title() string {
	title := n.waits()
	if n.kind == hook.Held {
		title = "held by a pause"
	}
	if n.stepName == "" {
		return title
	}
	return n.stepName + ": " + title
}

func nameEvent(what string, process int, thread uint64, name string) traceEvent {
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
