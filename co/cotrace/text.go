package cotrace

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/hook"
)

// WriteText writes the events, oldest first, one on a line: the frame, the task's time,
// the wall time since [Start], and what happened. The wording may change.
func (r *Recorder) WriteText(w io.Writer) error {
	mustWrite("WriteText", w)
	var text strings.Builder
	for n := range r.notes.all() {
		fmt.Fprintf(&text, "frame %d, at %v, wall %v: %s %s\n", n.frame, n.now, n.wall.Round(time.Microsecond), n.subject(), n.verb())
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func mustWrite(call string, w io.Writer) {
	if w == nil {
		panic("cotrace.Recorder." + call + ": w is nil: pass a writer, such as os.Stdout")
	}
}

func (n *note) subject() string {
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

func (n *note) verb() string {
	switch n.kind {
	case hook.Started:
		return "starts " + n.step.String()
	case hook.Waiting:
		return "waits on " + n.step.String()
	case hook.Woken:
		return "wakes from " + n.step.String()
	case hook.Missed:
		return "is paused, and has missed " + n.step.String()
	case hook.Failed:
		firstLine, _, _ := strings.Cut(n.err.Error(), "\n")
		return "fails: " + firstLine
	}
	return verbs[n.kind]
}

var verbs = map[hook.Kind]string{
	hook.Ended: "ends", hook.Held: "is held by a pause", hook.Stopped: "is stopped", hook.Paused: "is paused",
	hook.Resumed: "is resumed", hook.SkipBegan: "begins a skip", hook.SkipEnded: "ends its skip",
}
