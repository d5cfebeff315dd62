package cotest_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestMain(m *testing.M) { testkit.Main(m, 100) }

// fakeT records how a test would have failed.
type fakeT struct {
	testing.TB
	errors   []string
	cleanups []func()
}

func (*fakeT) Helper()            {}
func (t *fakeT) Failed() bool     { return len(t.errors) > 0 }
func (t *fakeT) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }

func (t *fakeT) Errorf(format string, args ...any) {
	t.errors = append(t.errors, fmt.Sprintf(format, args...))
}

func (t *fakeT) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	runtime.Goexit()
}

// failuresOf runs a test, and returns what it failed with.
func failuresOf(test func(testing.TB)) string {
	t, done := new(fakeT), make(chan struct{})
	go func() {
		defer close(done)
		test(t)
	}()
	<-done
	for _, f := range t.cleanups {
		f()
	}
	return strings.Join(t.errors, "\n")
}

func TestAdvanceIsExact(t *testing.T) {
	for d, frames := range map[time.Duration]int64{
		0: 0, time.Hour: 216_000, 250 * time.Millisecond: 15, 20 * time.Millisecond: 2, time.Second / 30: 2, 1: 1,
	} {
		h := cotest.New(t)
		h.Advance(d)
		assert.Equal(t, d, h.Now())
		assert.Equal(t, frames, h.Frame(), d)
	}
	h := cotest.New(t)
	h.Advance(6 * (time.Second / 60))
	h.Frames(54)
	assert.Equal(t, time.Second, h.Now())
}

func TestFinishStopsWithTheTasksAndWaitsForGoroutines(t *testing.T) {
	h := cotest.New(t)
	h.Play(wait.Seconds(1))
	h.Finish(time.Second)
	assert.EqualValues(t, 60, h.Frame())

	h.Play(wait.Go(func(context.Context) error { time.Sleep(20 * time.Millisecond); return nil }))
	h.Finish(time.Second)
	assert.EqualValues(t, 61, h.Frame())
}

func TestWhatFailsTheTest(t *testing.T) {
	boom := wait.Fail(errors.New("boom"))
	for want, test := range map[string]func(*cotest.Harness){
		"in frame 2: co: task 1: boom": func(h *cotest.Harness) { h.Play(wait.Sequence(wait.Frames(2), boom)); h.Frames(9) },
		"cotest: co: task 1: boom":     func(h *cotest.Harness) { h.Play(boom) },
		`task "slow": Duration(3s) for 1s, 2s left`: func(h *cotest.Harness) {
			h.Play(wait.Seconds(3)).Named("slow")
			h.Finish(time.Second)
		},
		"task 1: Forever()": func(h *cotest.Harness) { h.Play(wait.Forever()); h.Finish(time.Hour) },
		"Frames: n is -1":   func(h *cotest.Harness) { h.Frames(-1) },
		"Advance: d is -1":  func(h *cotest.Harness) { h.Advance(-1) },
	} {
		assert.Contains(t, failuresOf(func(t testing.TB) { test(cotest.New(t)) }), want)
	}
}

type twoFrames struct {
	turns   int
	stopped *int
}

func (m *twoFrames) Next() (wait.Instruction, bool) { m.turns++; return wait.Frame(), m.turns <= 2 }
func (m *twoFrames) Stop()                          { *m.stopped++ }

func TestStopEverywhereVisitsEachRealWait(t *testing.T) {
	var reached string
	var visited []string
	machineStops := 0
	mark := func(name string) wait.Instruction { return wait.Do(func() { reached += name }) }
	cotest.StopEverywhere(t, time.Minute, func() co.Routine {
		reached = ""
		return co.Script(func(await co.Await) {
			await(wait.Duration(0))
			await(wait.Repeat(2, wait.Sequence(mark("a"), wait.Duration(time.Millisecond))))
			await(wait.Try(nil, wait.Unscaled(wait.All(wait.Seconds(9), mark("b")))))
			await(wait.Lazy(func() wait.Instruction {
				reached += "c"
				return wait.ForMachine(&twoFrames{stopped: &machineStops})
			}))
			reached += "end"
		})
	}, func() { visited = append(visited, reached) })
	assert.Equal(t, []string{"a", "aa", "aab", "aabc", "aabc"}, visited)
	assert.Equal(t, 2, machineStops)
}

func TestStopEverywhereNamesThePoint(t *testing.T) {
	var locked bool
	leaky := func() co.Routine {
		return co.Script(func(await co.Await) {
			await(wait.Seconds(1))
			locked = true
			await(wait.Frames(3))
			locked = false
			await(wait.Frame())
		})
	}
	for _, fail := range []func(testing.TB, string, ...any){testing.TB.Errorf, testing.TB.Fatalf} {
		locked = false
		assert.Regexp(t, `^still locked\ncotest.StopEverywhere: that was with the routine stopped at wait 2, Frames\(3\), at 1s, in \S+ \(cotest_test.go:\d+\)$`,
			failuresOf(func(t testing.TB) {
				cotest.StopEverywhere(t, time.Minute, leaky, func() {
					if locked {
						fail(t, "still locked")
					}
				})
			}))
	}
	assert.Regexp(t, `(?s)yield called again.*stopped at wait 1, Frame\(\), at 0s`, failuresOf(func(t testing.TB) {
		cotest.StopEverywhere(t, time.Minute, func() co.Routine {
			return func(yield func(wait.Instruction) bool) { yield(wait.Frame()); yield(wait.Frame()) }
		}, func() {})
	}))
	assert.Contains(t, failuresOf(func(t testing.TB) { cotest.StopEverywhere(t, time.Second/2, leaky, func() {}) }), "has not ended")
}
