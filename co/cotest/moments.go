package cotest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
)

// moments are the frames at which a scene is worth interrupting, each with what it is doing there.
type moments map[int64]string

// watchMoments notes frame 0, each frame in which a wait ends, and the frame before that.
func watchMoments(h *Harness) moments {
	found, waits := moments{0: "at the start"}, map[hook.Strand[*co.Task]]string{}
	hook.Of(h.Scheduler).Observe(hook.Waiting|hook.Woken|hook.Cut, func(e event) {
		if e.Kind == hook.Waiting {
			if isPoint(e) {
				waits[e.Strand] = e.Step.String() + placeOf(e)
			}
			if h.Frame() == 0 && found[0] == "at the start" && isPoint(e) {
				found[0] = "at the start, in " + waits[e.Strand]
			}
			return
		}
		wait, frame := waits[e.Strand], h.Frame()
		delete(waits, e.Strand)
		if wait == "" {
			return
		}
		if found[frame] == "" {
			found[frame] = "just after " + wait
		}
		if frame > 0 && found[frame-1] == "" {
			found[frame-1] = "just before the end of " + wait
		}
	})
	return found
}

// A search plays a scene straight through, and then interrupts a fresh one at each of its moments.
// It calls check after each play, and stops at the first that fails t.
type search struct {
	t          testing.TB
	call, verb string
	limit      time.Duration
	begin      func(*Harness) *co.Group
	check      func()

	found moments
	where string // describes the present play, for the report if it fails
}

// playThrough returns the frames of the moments, in order, or none if the play has failed.
func (s *search) playThrough() []int64 {
	s.t.Helper()
	s.where = "the scene played straight through"
	passed := attempt(s.t, s.call, &s.where, func() {
		s.t.Helper()
		h := newHarness(s.t)
		defer h.close()
		s.found = watchMoments(h)
		s.begin(h)
		h.mustEnd(s.call, s.limit)
		s.check()
	})
	if !passed {
		return nil
	}
	return slices.Sorted(maps.Keys(s.found))
}

// interruptAt plays a fresh scene up to each of the frames, and there calls interrupt, which must play it to its end.
func (s *search) interruptAt(frames []int64, interrupt func(*Harness, *co.Group)) {
	s.t.Helper()
	for _, frame := range frames {
		s.where = fmt.Sprintf("the scene %s in frame %d, %s", s.verb, frame, s.found[frame])
		passed := attempt(s.t, s.call, &s.where, func() {
			s.t.Helper()
			h := newHarness(s.t)
			defer h.close()
			g := s.begin(h)
			h.tickWhile(s.limit, func() bool { return h.Frame() < frame && h.Len() > 0 })
			interrupt(h, g)
			s.check()
		})
		if !passed {
			return
		}
	}
}

// mustEnd plays until no task is left, and closes the scheduler.
func (h *Harness) mustEnd(call string, limit time.Duration) {
	h.t.Helper()
	if !h.tickWhile(limit, func() bool { return h.Len() > 0 }) {
		h.t.Fatalf("%s: the scene has not ended, and the limit is %v:\n%s", call, limit, h.dump())
	}
	h.mustClose()
}
