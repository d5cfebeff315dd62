package cotrace_test

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func TestRestingSpringsAndPollsDoNotPushHistoryOut(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	r.Play(wait.Do(func() {})).Named("long ago")
	for range 20 {
		r.Play((&tween.Spring{Period: time.Second}).Follow(func() float64 { return 0 }))
	}
	r.Play(wait.All(wait.For(testkit.EveryFrame), wait.Loop(wait.FrameDelta(nil))))
	r.Play(wait.Sequence(wait.Repeat(240, wait.Frame()), wait.Named("last", wait.Frame()))).Named("poll")
	r.Play(save.Run(new(save.Progress), save.While("shut", func() bool { return true }, wait.Frame()))).Named("door")
	r.Frames(600)
	text := textOf(t, rec)
	assert.Contains(t, text, `task "door" in step "turn 1" waits on Frame(), 601 times in a row`)
	assert.Contains(t, text, `task "long ago" ends`)
	assert.Contains(t, text, `frame 0, at 0s: task "poll" waits on Frame(), 240 times in a row`)
	assert.Contains(t, text, `frame 240, at 4s: task "poll" wakes from Frame()
frame 240, at 4s: task "poll" in step "last" waits on Frame()
`)
}

func TestEachFireAndPushIsNoted(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	door, keys := new(co.Signal).Named("door"), new(co.Queue[int]).Named("keys")
	door.Fire()
	r.Pass(time.Second)
	r.Play(wait.Sequence(door.UntilFired(), keys.Pop(nil), wait.Do(door.Fire)))
	door.Fire()
	keys.Push(1)
	keys.Push(2)
	fires := regexp.MustCompile(`(?m)^.* is (fired|pushed).*$`).FindAllString(regexp.MustCompile(` \(\S+\),`).ReplaceAllString(textOf(t, rec), ","), -1)
	assert.Equal(t, []string{
		`frame 0: Signal("door") is fired by cotrace_test.TestEachFireAndPushIsNoted, and heard by nobody: no task has waited on it yet`,
		`frame 1, at 1s: Signal("door") is fired, and heard by 1 waiter`,
		`frame 1, at 1s: Queue("keys") is pushed, and heard by 1 waiter`,
		`frame 1, at 1s: Signal("door") is fired by task 1, and heard by nobody`,
		`frame 1, at 1s: Queue("keys") is pushed, and heard by nobody`,
	}, fires)
}

// barsOf returns how each wait's bar ends, by its name.
func barsOf(t *testing.T, rec *cotrace.Recorder) map[string]string {
	var file strings.Builder
	require.NoError(t, rec.WriteJSON(&file))
	var trace struct {
		TraceEvents []struct {
			Name, Cat string
			Args      map[string]string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(file.String()), &trace))
	bars := map[string]string{}
	for _, e := range trace.TraceEvents {
		if e.Cat == "wait" {
			bars[e.Name] = e.Args["over"]
		}
	}
	return bars
}

func TestNoWaitIsLostFromATrace(t *testing.T) {
	r := testkit.New(t)
	r.Play(wait.Seconds(100))
	r.Play(wait.Seconds(1))
	rec := cotrace.Start(r.Scheduler, 100)
	r.Play(wait.Sequence(wait.Try(nil, wait.All(wait.Forever(), wait.Sequence(wait.Frame(), wait.Fail(errors.New("lost"))))), wait.Seconds(200)))
	r.Play(wait.Sequence(wait.UnlessSkipped(wait.Seconds(7)), wait.Forever())).Skip(time.Second)
	r.Pass(time.Second)
	want := map[string]string{
		"Duration(1m40s)": "not yet", "Duration(3m20s)": "not yet", "Forever()": "not yet", "Duration(1s)": "wakes from Duration(1s)",
		"All(2 branches)": "is cut off from All(2 branches)", "Duration(7s)": "is cut off from Duration(7s)",
	}
	assert.Equal(t, want, barsOf(t, rec))
	rec.Stop()
	r.StopAll()
	assert.Equal(t, want, barsOf(t, rec))
}

func autosave() { work(5 * time.Millisecond) }

func TestLastTickCountsPostsInputsAndWhatTheyWake(t *testing.T) {
	r := testkit.New(t)
	tp := tape.Record(r.Scheduler, nil)
	rec := cotrace.Start(r.Scheduler, 100)
	var click co.Signal
	r.Play(wait.Sequence(click.UntilFired(), wait.Do(autosave))).Named("button")
	r.Frames(1)
	tape.Input(tp, "click", func(int) { click.Fire(); autosave() })(0)
	r.Post(autosave)
	r.Frames(1)
	var where []string
	for _, c := range rec.LastTick() {
		assert.GreaterOrEqual(t, c.Time, 5*time.Millisecond, c.Where)
		where = append(where, c.Where)
	}
	assert.ElementsMatch(t, []string{`input "click"`, "posted function, cotrace_test.autosave", `task "button", Do(cotrace_test.autosave)`}, where)
	r.Frames(1)
	assert.Empty(t, rec.LastTick())
}

func TestAnInputThatATickDefersCountsInThatTick(t *testing.T) {
	r := testkit.New(t)
	move := tape.Input(tape.Record(r.Scheduler, nil), "move", func(int) { autosave() })
	rec := cotrace.Start(r.Scheduler, 100)
	r.Post(func() { move(1) })
	r.Frames(1)
	assert.True(t, slices.ContainsFunc(rec.LastTick(), func(c cotrace.Cost) bool {
		return c.Where == `input "move"` && c.Time >= 5*time.Millisecond
	}), rec.LastTick())
	r.Frames(1)
	assert.Empty(t, rec.LastTick())
}

func TestTweensThatAreTimedTogetherStillCountTowardTheirTasks(t *testing.T) {
	r := testkit.New(t)
	rec := cotrace.Start(r.Scheduler, 100)
	var tasks []*co.Task
	for range 300 {
		tasks = append(tasks, r.Play(tween.To(new(float64), 1, time.Second, nil)))
	}
	slow := r.Play(tween.Value(new(int), 1, time.Second, nil, func(int, int, float64) int { autosave(); return 0 }))
	r.Frames(2)
	tasks[0].Stop()
	paid := map[*co.Task]time.Duration{}
	for _, c := range rec.LastTick() {
		paid[c.Task] = c.Time
	}
	assert.Len(t, paid, 301)
	assert.Contains(t, paid, tasks[0])
	assert.GreaterOrEqual(t, paid[slow], 5*time.Millisecond)
}

func TestAReportHasEachPart(t *testing.T) {
	r := testkit.New(t, co.OnError(func(*co.Task, error) {}))
	rec := cotrace.Start(r.Scheduler, 100)
	r.Play(wait.Forever()).Named("battle")
	r.Start(co.Script(func(co.Await) { panic("the cause") })).Named("helper")
	for range 9 {
		r.Play(wait.Fail(errors.New("an effect")))
	}
	r.Frames(1)
	var report strings.Builder
	require.NoError(t, rec.WriteReport(&report))
	assert.Regexp(t, `(?s)^== Build ==\n.*go1.*== Dump ==.*task "battle": Forever.*== Failures: 10 ==\nin frame 0: co: task "helper".*`+
		`panic: the cause.*history_test.go:\d+.*4 failures are left out.*== Dearest tasks ==.*slowest.*task "helper".*== Events ==\nframe 0`, report.String())
}

// ownLabels returns the pprof labels of the goroutine that calls it.
func ownLabels() string {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1)
	for _, g := range strings.Split(profile.String(), "\n\n") {
		if strings.Contains(g, "ownLabels") {
			return regexp.MustCompile(`\{.*\}`).FindString(g)
		}
	}
	return "no goroutine"
}

func TestATasksCodeHasTheHostsLabelsAndItsName(t *testing.T) {
	for _, option := range []co.Option{{}, co.SameThread()} {
		for _, want := range []string{`{"room":"7"}`, `{"room":"7", "task":"guard"}`} {
			r := testkit.New(t, option)
			note := func() { r.Note(ownLabels()) }
			pprof.Do(context.Background(), pprof.Labels("room", "7"), func(context.Context) {
				if strings.Contains(want, "guard") {
					defer cotrace.Start(r.Scheduler, 10).Stop()
				}
				var ofJob string
				task := r.Play(wait.Sequence(
					wait.Frame(), wait.Do(note), co.Call(func(co.Await) { note() }), wait.Do(note),
					wait.Async(&ofJob, func(context.Context) (string, error) { return ownLabels(), nil }),
				)).Named("guard")
				r.Frames(1)
				assert.NoError(t, r.Run(context.Background(), time.Millisecond))
				assert.True(t, task.Done())
				assert.Equal(t, want, ofJob)
				r.Expect(want, want, want)
				assert.Equal(t, `{"room":"7"}`, ownLabels())
			})
		}
	}
}
