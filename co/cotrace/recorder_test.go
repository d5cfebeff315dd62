package cotrace_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestMain(m *testing.M) { testkit.Main(m, 100) }

// textOf leaves out the wall times.
func textOf(t *testing.T, rec *cotrace.Recorder) string {
	var text strings.Builder
	require.NoError(t, rec.WriteText(&text))
	return regexp.MustCompile(`, wall \S+:`).ReplaceAllString(text.String(), ":")
}

func TestEachKindOfEventIsNoted(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	var bell co.Signal
	world := r.NewGroup().Named("world")
	listener := world.Play(bell.UntilFired()).Named("listener")
	world.Pause()
	bell.Fire()
	world.Resume()
	r.Pass(time.Second)
	listener.Stop()
	world.Play(wait.Sequence(wait.Seconds(2), wait.Fail(errors.New("lost"))))
	world.Skip(time.Hour)
	rec.Stop()
	rec.Stop()
	assert.Error(t, r.Tick(0))
	r.Play(wait.Frame())
	assert.Equal(t, `frame 0, at 0s: task "listener" of group "world" starts Signal.UntilFired()
frame 0, at 0s: task "listener" of group "world" waits on Signal.UntilFired()
frame 0, at 0s: group "world" is paused
frame 0, at 0s: Signal is fired, and heard by nobody
frame 0, at 0s: task "listener" of group "world" is paused, and has missed Signal.UntilFired()
frame 0, at 0s: group "world" is resumed
frame 1, at 1s: task "listener" of group "world" is stopped
frame 1, at 1s: task "listener" of group "world" ends
frame 1, at 1s: task 2 of group "world" starts Sequence(2 steps)
frame 1, at 1s: task 2 of group "world" waits on Duration(2s)
frame 1, at 1s: group "world" begins a skip
frame 1, at 3s: task 2 of group "world" wakes from Duration(2s)
frame 1, at 3s: task 2 of group "world" fails: lost
frame 1, at 3s: task 2 of group "world" ends
frame 1, at 3s: group "world" ends its skip
`, textOf(t, rec))
}

func TestItsMemoryIsFixed(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 50)
	r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { r.Play(wait.Frames(2)) }))))
	r.Frames(100)
	before := testkit.LiveHeap()
	r.Frames(50_000)
	assert.Less(t, testkit.LiveHeap()-before, int64(50_000))
	assert.Equal(t, 50, strings.Count(textOf(t, rec), "\n"))
	assert.Contains(t, textOf(t, rec), "frame 50100,")
}

// work takes at least d of wall time.
func work(d time.Duration) {
	for began := time.Now(); time.Since(began) < d; {
	}
}

func pathfind(await co.Await) {
	await(wait.Frame())
	work(60 * time.Millisecond)
}

// Only lower bounds and sums are checked, since a busy machine can make anything slower.
func TestLastTickLaysTimeOnTheTaskThatTookIt(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	var bell co.Signal
	began := time.Now()
	const bit = 10 * time.Millisecond
	least := map[*co.Task]time.Duration{}
	guard := r.Start(co.Script(pathfind)).Named("guard")
	least[guard] = 6 * bit
	least[r.Play(wait.All(wait.Over(time.Hour, func(float64) { work(bit) }), wait.Until(func() bool { work(bit); return false })))] = 2 * bit
	least[r.Play(wait.Sequence(bell.UntilFired(), wait.Do(func() { work(3 * bit) })))] = 3 * bit
	least[r.Play(wait.Sequence(wait.Frame(), wait.Do(bell.Fire)))] = 0

	r.Frames(1)
	left := time.Since(began)
	costs := rec.LastTick()
	require.Len(t, costs, 4)
	for i, c := range costs {
		assert.GreaterOrEqual(t, c.Time, least[c.Task], c.Where)
		assert.LessOrEqual(t, c.Time, costs[max(i-1, 0)].Time)
		left -= c.Time
		if c.Task == guard {
			assert.Equal(t, `task "guard", cotrace_test.pathfind`, c.Where)
		}
	}
	assert.GreaterOrEqual(t, left, time.Duration(0), "no time is counted twice")
}

func TestWriteJSONIsTheTraceEventFormat(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 1000)
	r.Play(wait.Repeat(3, wait.Race(wait.Frame(), wait.Seconds(1)))).Named(`"odd" <name>`)
	r.Frames(4)
	var file bytes.Buffer
	require.NoError(t, rec.WriteJSON(&file))
	var trace struct {
		TraceEvents []struct {
			Name, Ph, S string
			Ts, Dur     *float64
			Pid, Tid    *int
			Args        map[string]string
		}
	}
	require.NoError(t, json.Unmarshal(file.Bytes(), &trace))

	type span struct{ from, to float64 }
	rows, names := map[[2]int][]span{}, []string{}
	for _, e := range trace.TraceEvents {
		require.True(t, e.Name != "" && e.Ts != nil && e.Pid != nil && e.Tid != nil, e)
		switch e.Ph {
		case "X":
			require.GreaterOrEqual(t, *e.Dur, 0.0)
			rows[[2]int{*e.Pid, *e.Tid}] = append(rows[[2]int{*e.Pid, *e.Tid}], span{*e.Ts, *e.Ts + *e.Dur})
		case "M":
			names = append(names, e.Args["name"])
		default:
			require.Equal(t, "i t", e.Ph+" "+e.S)
		}
	}
	assert.Contains(t, names, `task "\"odd\" <name>"`)
	require.Len(t, rows, 2)
	for _, spans := range rows {
		for _, a := range spans {
			for _, b := range spans {
				const rounding = 1e-6
				require.False(t, a.from < b.from && b.from < a.to-rounding && a.to < b.to-rounding, "the spans of a row must nest")
			}
		}
	}
}

// workerLabels returns the pprof labels of the goroutines that run coroutines.
func workerLabels(t *testing.T) (labels string) {
	var profile strings.Builder
	require.NoError(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	for _, g := range strings.Split(profile.String(), "\n\n") {
		if strings.Contains(g, "internal/workers") {
			labels += regexp.MustCompile(`\{.*\}`).FindString(g)
		}
	}
	return labels
}

func TestGoroutinesCarryNoStaleLabel(t *testing.T) {
	r := testkit.New(t)
	pprof.Do(context.Background(), pprof.Labels("request", "first"), func(context.Context) { r.Start(testkit.OneFrame) })
	r.Frames(1)
	task := r.Start(testkit.EveryFrame).Named("guard")
	assert.Empty(t, workerLabels(t))

	rec := cotrace.Start(r.Scheduler, 10)
	assert.Equal(t, `{"task":"guard"}`, workerLabels(t))
	task.Stop()
	r.Start(testkit.EveryFrame).Named("archer")
	assert.Equal(t, `{"task":"archer"}`, workerLabels(t))
	rec.Stop()
	assert.Empty(t, workerLabels(t))
}

func TestMisusePanics(t *testing.T) {
	assert.Panics(t, func() { cotrace.Start(nil, 1) })
	assert.Panics(t, func() { cotrace.Start(testkit.New(t).Scheduler, 0) })
}

func TestNamedStepsAreInBothForms(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	defer rec.Stop()
	r.Play(wait.Named("chase", wait.All(wait.Seconds(1), wait.Named("bark", wait.Frame())))).Named("dog")
	r.Pass(time.Second)

	var text, trace strings.Builder
	require.NoError(t, rec.WriteText(&text))
	assert.Contains(t, text.String(), `a branch of task "dog" in step "chase" waits on Duration(1s)`)
	assert.Contains(t, text.String(), `a branch of task "dog" in step "bark" wakes from Frame()`)
	require.NoError(t, rec.WriteJSON(&trace))
	assert.Contains(t, trace.String(), `"name":"chase: All(2 branches)"`)
}
