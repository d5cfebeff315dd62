package cotest

import (
	"slices"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// SkipEverywhere checks that a scene ends the same way wherever the player skips it.
//
// It first plays the scene to its end, and calls check. Then it plays it afresh to frame 0, to each frame in which a
// wait ended, and to the frame before that. There it skips the group, requires the end within limit, and calls check.
// So scene must reset the state that check looks at. A failure names the frame and the line, and ends the search.
//
// In ordinary play it stops a wait.UnlessSkipped step that has lasted a second, as a player would answer a prompt.
// The trigger of a wait.Skippable need never end: its step is then played, and skipped with the rest of the scene.
func SkipEverywhere(t testing.TB, limit time.Duration, scene func(*co.Group), check func()) {
	t.Helper()
	const call = "cotest.SkipEverywhere"
	if scene == nil || check == nil {
		panic(call + ": scene or check is nil: pass both")
	}
	begin := func(h *Harness) *co.Group {
		h.watchPrompts()
		g := h.NewGroup()
		scene(g)
		return g
	}
	s := search{t: t, call: call, verb: "skipped", limit: limit, begin: begin, check: check}
	s.interruptAt(s.playThrough(), func(h *Harness, g *co.Group) {
		t.Helper()
		over := false
		hook.Of(h.Scheduler).Observe(hook.SkipEnded, func(e event) { over = over || e.Group == `group "skipped scene"` })
		g.Named("skipped scene").Skip(max(limit, 0))
		h.tickWhile(limit, func() bool { return !over && g.Len() > 0 }) // a skip that waits for goroutines takes several ticks
		if g.Len() > 0 {
			t.Fatalf("%s: the skip has left tasks, and the limit is %v: put prompts and endless loops in wait.UnlessSkipped:\n%s",
				call, limit, h.dump())
		}
		h.mustClose()
	})
}

// A prompt is an UnlessSkipped step that is under way.
type prompt struct {
	strand hook.Strand[*co.Task]
	depth  int
	frame  int64
}

// prompts lists the prompts that are open. Only SkipEverywhere watches for them, so it is otherwise empty.
type prompts struct{ open []prompt } // oldest first

func (h *Harness) watchPrompts() {
	ps := h.prompts
	hook.Of(h.Scheduler).Observe(hook.Entered|hook.Left, func(e event) {
		switch {
		case e.Step.Kind() != instr.KindUnlessSkipped:
		case e.Kind == hook.Entered:
			ps.open = append(ps.open, prompt{e.Strand, e.Depth, h.Frame()})
		default:
			ps.open = slices.DeleteFunc(ps.open, func(p prompt) bool { return p.strand == e.Strand && p.depth == e.Depth })
		}
	})
}

// dismissOldPrompts stops each prompt that has been open for a second, as a player would answer it.
func (h *Harness) dismissOldPrompts() {
	ps := h.prompts
	for len(ps.open) > 0 && h.Frame()-ps.open[0].frame >= rate {
		oldest := ps.open[0]
		ps.open = ps.open[1:]
		oldest.strand.Dismiss(oldest.depth)
	}
}
