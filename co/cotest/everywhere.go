package cotest

import (
	"fmt"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// StopEverywhere runs a routine once for each point at which it waits, stops it there, and calls check.
//
// A point is a real wait, at any depth and in any branch. Each run has a new scheduler and a new routine from build,
// which should also reset the state that check looks at. A last run finds no further point, and is not checked.
//
// If check fails t, or the routine or its clean-up fails, the message names the point and its line, and the search ends.
// A routine that does not end within limit fails t too, so put a wait.Timeout around an endless one.
func StopEverywhere(t testing.TB, limit time.Duration, build func() co.Routine, check func()) {
	t.Helper()
	if build == nil || check == nil {
		panic("cotest.StopEverywhere: build or check is nil: pass both")
	}
	for point, reached := 1, true; reached; point++ {
		var where string
		passed := attempt(t, "cotest.StopEverywhere", &where, func() {
			t.Helper()
			stopAt(t, point, limit, build, &where)
			if where != "" {
				check()
			}
		})
		reached = passed && where != ""
	}
}

// stopAt plays a routine, stops it at the given point, and says where that was. If it ends before, where stays empty.
func stopAt(t testing.TB, point int, limit time.Duration, build func() co.Routine, where *string) {
	t.Helper()
	h := newHarness(t)
	defer h.close()

	// The routine reaches the point while it is running. It is stopped only once it waits, as a game would stop it.
	var toStop *co.Task
	seen := 0
	hook.Of(h.Scheduler).Observe(hook.Waiting|hook.Settled, func(e event) {
		if e.Kind == hook.Settled {
			task := toStop
			toStop = nil
			task.Stop()
			return
		}
		if !isPoint(e) || e.Strand.TaskID() != 1 {
			return
		}
		seen++
		if seen == point {
			*where = fmt.Sprintf("the routine stopped at wait %d, %v, at %v%s", point, e.Step, h.Now(), placeOf(e))
			toStop = e.Strand.Task()
		}
	})
	task := h.Start(build()).Named("routine")
	if !h.tickWhile(limit, func() bool { return !task.Done() }) {
		t.Fatalf("cotest.StopEverywhere: the routine has not ended, and the limit is %v:\n%s", limit, h.dump())
	}
	h.mustClose()
}

type event = hook.Event[*co.Task]

// isPoint reports whether the event's wait is a real one. A fork's wait for its branches is not.
func isPoint(e event) bool {
	_, isFork := e.Step.Op().(instr.Fork)
	return !isFork
}

func placeOf(e event) string {
	if place := e.Strand.Place(); place != "" {
		return ", in " + place
	}
	return ""
}

// attempt calls run, and reports whether that left t passing.
// If not, it adds an error with *where, which run may set, to say which interruption caused the failure.
func attempt(t testing.TB, call string, where *string, run func()) (passed bool) {
	t.Helper()
	failedBefore, returned := t.Failed(), false
	defer func() { // also when run panics or calls FailNow
		t.Helper()
		passed = returned && (failedBefore || !t.Failed())
		switch {
		case *where == "":
		case !passed:
			t.Errorf("%s: that was with %s", call, *where)
		case failedBefore: // t had failed already, so a new failure of this run would not show in t.Failed
			t.Logf("%s: checked with %s", call, *where)
		}
	}()
	run()
	returned = true
	return true
}
