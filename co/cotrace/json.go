package cotrace

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/coframe/coframe/internal/hook"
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
)

// WriteJSON writes the recording in the Trace Event format, which Perfetto and chrome://tracing open.
// The first row shows each tick with the tasks that ran in it. Below, each task has a row of its waits and events.
func (r *Recorder) WriteJSON(w io.Writer) error {
	mustWrite("WriteJSON", w)
	events := []traceEvent{
		naming("process_name", schedulerProcess, 0, "scheduler"), naming("thread_name", schedulerProcess, 1, "ticks"),
		naming("process_name", tasksProcess, 0, "tasks"),
	}
	for run := range r.runs.all() {
		e := traceEvent{Name: fmt.Sprint("frame ", run.frame), Category: "tick", Process: schedulerProcess, Thread: 1}
		if run.task != nil {
			e.Name, e.Category = run.String(), "run"
			e.Args = map[string]string{"in": functionOf(run.origin), "frame": fmt.Sprint(run.frame)}
		}
		events = append(events, e.lasting(run.from, run.to))
	}
	return json.NewEncoder(w).Encode(struct {
		Events []traceEvent `json:"traceEvents"`
		Unit   string       `json:"displayTimeUnit"`
	}{r.appendNotes(events), "ms"})
}

func (r *Recorder) appendNotes(events []traceEvent) []traceEvent {
	waiting := map[uint64]*note{} // has every task that has a row
	for n := range r.notes.all() {
		e := traceEvent{
			Name: n.subject() + " " + n.verb(), Category: "event", Phase: instant, Scope: "t", Time: micros(n.wall),
			Process: tasksProcess, Thread: n.id, Args: map[string]string{"frame": fmt.Sprint(n.frame), "time": n.now.String()},
		}
		if n.task == nil {
			e.Process, e.Thread = schedulerProcess, 1
		}
		events = append(events, e)
		if n.task == nil {
			continue
		}
		began, hasRow := waiting[n.id]
		if !hasRow {
			events, waiting[n.id] = append(events, naming("thread_name", tasksProcess, n.id, n.String())), nil
		}
		switch {
		case n.branch: // their waits overlap, which those in one row must not
		case n.kind == hook.Waiting:
			waiting[n.id] = n
		case began != nil && n.kind&(hook.Woken|hook.Stopped|hook.Failed|hook.Ended) != 0:
			span := traceEvent{Name: began.title(), Category: "wait", Process: tasksProcess, Thread: n.id}
			events, waiting[n.id] = append(events, span.lasting(began.wall, n.wall)), nil
		}
	}
	return events
}

// title labels the span of a wait.
func (n *note) title() string {
	if n.stepName == "" {
		return n.step.String()
	}
	return n.stepName + ": " + n.step.String()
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
