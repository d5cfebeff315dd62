package cotest

import (
	"fmt"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// StopEverywhere runs a routine once for each point at which it waits, stops it there, and calls check.
//
// A point is a real wait, at any depth and in any branch. Each run has a new scheduler and a new routine from build,
// which should also reset the state that check looks at. A last run finds no further point, and is not checked.
//
// If check fails t, or the routine or its clean-up fails, the message names the point, and the search ends.
// A routine that does not end within limit fails t too, so put a wait.Timeout around an endless one.
func StopEverywhere(t testing.TB, limit time.Duration, build func() co.Routine, check func()) {
	t.Helper()
	if build == nil || check == nil {
		panic("cotest.StopEverywhere: build or check is nil: pass both")
	}
	for point := 1; stopAt(t, point, limit, build, check); point++ {
	}
}

// stopAt reports whether the routine got to the point, and all was well there.
func stopAt(t testing.TB, point int, limit time.Duration, build func() co.Routine, check func()) (passed bool) {
	t.Helper()
	h := &Harness{Scheduler: co.New(), t: t}
	defer h.close()

	// The point is reached while the routine runs. A second task stops it from outside, once it is at rest.
	var where string
	trigger := h.Play(wait.Forever())
	seen := 0
	p := probe(func(step wait.Instruction) {
		if seen++; seen == point {
			where = fmt.Sprintf("wait %d, %v, at %v", point, step, h.Now())
			trigger.Stop()
		}
	})
	failedBefore, returned := t.Failed(), false
	defer func() { // also when check panics or calls FailNow
		t.Helper()
		if where != "" && (!returned || t.Failed() && !failedBefore) {
			t.Errorf("cotest.StopEverywhere: that was with the routine stopped at %s", where)
			passed = false
		} else if where != "" && failedBefore {
			t.Logf("cotest.StopEverywhere: checked the routine stopped at %s", where)
		}
	}()

	task := h.Play(p.insert(wait.For(build()))).Named("routine")
	h.Play(wait.Sequence(trigger.UntilDone(), wait.Do(task.Stop)))
	if !h.tickWhile(limit, func() bool { return !task.Done() }) {
		t.Fatalf("cotest.StopEverywhere: the routine has not ended, and the limit is %v:\n%s", limit, h.dump())
	}
	if err := h.Close(); err != nil {
		t.Fatalf("cotest: %v", err)
	}
	if where != "" {
		check()
	}
	returned = true
	return where != ""
}
