package cotrace

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/instr"
)

// WriteReport writes, as text, all that a programmer needs from a player: the build, the scheduler's dump, its first
// and last few failures with their stacks, the costliest tasks of the last tick and of the slowest, and the events.
//
// It changes nothing, and may be called from inside the scheduler, and after Stop or Close. The wording may change.
func (r *Recorder) WriteReport(w io.Writer) error {
	mustWrite("WriteReport", w)
	var text strings.Builder
	fmt.Fprintf(&text, "== Build ==\n%s\n\n== Dump ==\n", build.Describe())
	if err := r.scheduler.Dump(&text); err != nil {
		return err
	}

	kept, all := r.hub.Failures()
	fmt.Fprintf(&text, "\n== Failures: %d ==\n", all)
	for i, f := range kept {
		fmt.Fprintf(&text, "in frame %d: %s\n", f.Frame, strings.TrimSpace(f.Err.Error()))
		if i == 0 && all > len(kept) {
			fmt.Fprintf(&text, "(%s left out)\n", instr.Count(all-len(kept), "failure is", "failures are"))
		}
	}

	text.WriteString("\n== Dearest tasks ==\nin the last tick:\n")
	writeCosts(&text, r.costliestOfLastTick())
	if s := r.slowest; s.frame > 0 {
		fmt.Fprintf(&text, "in the slowest tick, which was frame %d and took %v:\n", s.frame, s.took.Round(time.Microsecond))
		writeCosts(&text, s.costliest)
	}

	text.WriteString("\n== Events ==\n")
	r.writeEvents(&text)
	_, err := io.WriteString(w, text.String())
	return err
}

func writeCosts(text *strings.Builder, costs []cost) {
	for _, c := range costs {
		fmt.Fprintf(text, "%12v  %s\n", c.total.Round(100*time.Nanosecond), c.public().Where)
	}
}
