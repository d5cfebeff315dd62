package cotrace

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// WriteText writes the events, oldest first, one on a line: the frame, the task's time,
// the wall time since [Start], and what happened. The wording may change.
func (r *Recorder) WriteText(w io.Writer) error {
	mustWrite("WriteText", w)
	var text strings.Builder
	r.writeEvents(&text)
	_, err := io.WriteString(w, text.String())
	return err
}

func (r *Recorder) writeEvents(text *strings.Builder) {
	for _, n := range r.inOrder() {
		if n.isEarly() { // Only the frame of such an entry is known.
			fmt.Fprintf(text, "frame %d: %s\n", n.frame, n.sentence())
		} else {
			fmt.Fprintf(text, "frame %d, at %v, wall %v: %s\n", n.frame, n.now, n.wall.Round(time.Microsecond), n.sentence())
		}
	}
}

func mustWrite(call string, w io.Writer) {
	if w == nil {
		panic("cotrace.Recorder." + call + ": w is nil: pass a writer, such as os.Stdout")
	}
}

func (n *entry) sentence() string {
	switch n.kind {
	case hook.Fired:
		return n.firingSentence()
	case hook.CallerBegan:
		return fmt.Sprintf("input %q is given %.200s", n.input.Name, n.input.Argument)
	case hook.CallerFailed:
		return strings.TrimPrefix(firstLine(n.err), "co: ")
	}
	return n.subject() + " " + n.verb()
}

func (n *entry) firingSentence() string {
	f, verb := n.firing, " is fired"
	if f.Sort == "Queue" {
		verb = " is pushed"
	}
	text := hook.SignalLabel(f.Sort, f.Name) + verb
	switch {
	case n.task != nil:
		text += " by " + n.String()
	case f.Place != "":
		text += " by " + f.Place
	}
	if f.Listeners > 0 {
		return text + ", and heard by " + instr.Count(f.Listeners, "waiter", "waiters")
	}
	text += ", and heard by nobody"
	if f.Early > 0 {
		text += ": no task has waited on it yet"
	}
	if f.Early > 1 {
		text += fmt.Sprintf(" (this is the last of %d times)", f.Early)
	}
	if f.Vague {
		text += " (it may have been in an earlier frame)"
	}
	return text
}

func (n *entry) subject() string {
	if n.task == nil {
		return n.group
	}
	subject := n.String()
	if n.branch {
		subject = "a branch of " + subject
	}
	if n.stepName != "" {
		subject += fmt.Sprintf(" in step %q", n.stepName)
	}
	return subject
}

func (n *entry) verb() string {
	switch n.kind {
	case hook.Started:
		return "starts " + n.step.String()
	case hook.Waiting:
		return "waits on " + n.waits()
	case hook.Woken:
		return "wakes from " + n.step.String()
	case hook.Cut:
		return "is cut off from " + n.step.String()
	case hook.Missed:
		return "is paused, and has missed " + n.step.String()
	case hook.Failed:
		return "fails: " + firstLine(n.err)
	}
	return verbs[n.kind]
}

// waits describes the wait of an entry, with the number of repeats that are folded into it.
func (n *entry) waits() string {
	if n.repeats == 0 {
		return n.step.String()
	}
	return fmt.Sprintf("%v, %d times in a row", n.step, n.repeats+1)
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

var verbs = map[hook.Kind]string{
	hook.Ended: "ends", hook.Held: "is held by a pause", hook.Stopped: "is stopped", hook.Paused: "is paused",
	hook.Resumed: "is resumed", hook.SkipBegan: "begins a skip", hook.SkipEnded: "ends its skip",
}
