// The tests of this package go through the public API alone, on virtual time. This file holds the running of
// tasks and what the others share.
package coframe_test

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

const (
	frame = time.Second / 60
	ms    = time.Millisecond
)

type yielder = func(wait.Instruction) bool

var errBoom = errors.New("boom")

// wasmEvents excuses the goroutine that the runtime keeps under node.
var wasmEvents = goleak.IgnoreAnyFunction("runtime.handleEvent")

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil { // the command line is parsed later, and wins
			panic(err)
		}
	}
	goleak.VerifyTestMain(m, wasmEvents)
}

// A rig is a scheduler and a log. It fails the test if a failure is left to report.
type rig struct {
	*co.Scheduler
	t   *testing.T
	log []string
}

func newRig(t *testing.T, opts ...co.Option) *rig {
	r := &rig{Scheduler: co.New(opts...), t: t}
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

func (r *rig) note(words ...any) { r.log = append(r.log, strings.TrimSpace(fmt.Sprintln(words...))) }

func (r *rig) say(word string) wait.Instruction { return wait.Do(func() { r.note(word) }) }

// after is step, and then a note.
func (r *rig) after(step wait.Instruction, word string) wait.Instruction {
	return wait.Sequence(step, r.say(word))
}

// guarded is step inside a Seq whose defer leaves a note.
func (r *rig) guarded(word string, step wait.Instruction) wait.Instruction {
	return deferring(func() { r.note(word) }, step)
}

func deferring(cleanup func(), step wait.Instruction) wait.Instruction {
	return wait.For(func(yield yielder) {
		defer cleanup()
		yield(step)
	})
}

func (r *rig) tick(dt time.Duration) {
	r.t.Helper()
	require.NoError(r.t, r.Tick(dt))
}

func (r *rig) frames(n int) {
	r.t.Helper()
	for range n {
		r.tick(frame)
	}
}

// ticksUntilDone returns how many ticks of dt the task takes.
func (r *rig) ticksUntilDone(task *co.Task, dt time.Duration) (n int) {
	r.t.Helper()
	for ; !task.Done(); n++ {
		require.Less(r.t, n, 1_000_000)
		r.tick(dt)
	}
	return n
}

// expect checks the notes since it was last called.
func (r *rig) expect(notes ...string) {
	r.t.Helper()
	require.Equal(r.t, notes, r.log)
	r.log = nil
}

// goroutines counts those that run the library's code, so that the test runner's own do not matter.
func goroutines() (n int) {
	stacks := make([]byte, 1<<24)
	for _, g := range strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(g, "internal/workers") && strings.Contains(g, "[coroutine") {
			n++
		}
	}
	return n
}

func TestStartRunsToTheFirstRealWait(t *testing.T) {
	step := func(r *rig) wait.Instruction {
		var done *co.Task
		return wait.Sequence(
			wait.Frames(0), wait.Frames(-1), wait.Duration(0), wait.Seconds(-1), wait.All(), wait.Sequence(),
			wait.Until(func() bool { return true }), wait.While(func() bool { return false }), done.UntilDone(),
			wait.Repeat(0, wait.Frame()), wait.Fail(nil), wait.Budget(time.Hour), wait.For(func(yielder) {}),
			r.say("begun"), wait.Budget(0), r.say("resumed"))
	}
	t.Run("outside a tick", func(t *testing.T) {
		r := newRig(t)
		r.Play(step(r))
		r.expect("begun")
		r.frames(1)
		r.expect("resumed")
	})
	t.Run("inside a tick", func(t *testing.T) {
		r := newRig(t)
		r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { r.Play(step(r)) }), r.say("starter")))
		r.frames(1)
		r.expect("begun", "starter")
	})
	t.Run("in a paused group", func(t *testing.T) {
		r := newRig(t)
		r.Pause()
		r.Play(step(r))
		r.frames(3)
		r.expect("begun")
	})
}

func TestNestedSeqsShareAGoroutineAndCostNoFrame(t *testing.T) {
	r := newRig(t)
	step := wait.Frame()
	for i := range 50 {
		if step = deferring(func() {}, step); i%2 == 0 {
			step = wait.Try(nil, wait.Sequence(wait.Repeat(1, step)))
		}
	}
	task := r.Play(step)
	assert.Equal(t, 1, goroutines())
	assert.Equal(t, 1, r.ticksUntilDone(task, frame))
}

func TestOnlyASeqTakesAGoroutine(t *testing.T) {
	r := newRig(t)
	before := runtime.NumGoroutine()
	r.Play(wait.All(wait.ForMachine(new(frameMachine)), wait.Loop(wait.Seconds(0.01))))
	r.frames(3)
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
	r.Play(wait.All(wait.For(everyFrame), wait.Forever(), wait.For(everyFrame)))
	assert.Equal(t, 2, goroutines())
}

func TestAnInstructionHoldsNoRunState(t *testing.T) {
	r := newRig(t)
	steps := []wait.Instruction{wait.Frames(2), wait.Repeat(2, wait.Race(wait.Frame(), wait.Forever()))}
	shared := wait.Sequence(steps...)
	steps[0] = wait.Forever()
	first := r.Play(shared)
	r.frames(1)
	second := r.Play(wait.Sequence(shared, shared))
	assert.Equal(t, 3, r.ticksUntilDone(first, frame))
	assert.Equal(t, 5, r.ticksUntilDone(second, frame))
}

func TestStagesOfATick(t *testing.T) {
	r := newRig(t)
	ch := make(chan int, 1)
	r.Play(r.after(wait.EndOfTick(), "end"))
	r.Play(wait.Sequence(wait.Frame(), r.say("frame"), wait.EndOfTick(), r.say("end 2"), wait.EndOfTick(), r.say("next end")))
	r.Play(r.after(wait.Until(func() bool { return r.Frame() > 0 }), "condition"))
	r.Play(r.after(wait.Recv(nil, nil, ch), "recv"))
	r.Play(r.after(wait.Duration(9*ms), "9ms"))
	r.Play(wait.Sequence(wait.Duration(3*ms), wait.Do(func() { r.note(r.Now()) }), wait.Frame(), r.say("next frame")))
	ch <- 1
	r.Post(func() {
		r.note("post", r.Now())
		r.Post(func() { r.note("next post") })
	})
	r.tick(10 * ms)
	r.expect("3ms", "9ms", "post 10ms", "recv", "frame", "condition", "end", "end 2")
	r.tick(0)
	r.expect("next post", "next frame", "next end")
}

func TestWhoeverBeganWaitingFirstGoesFirst(t *testing.T) {
	r := newRig(t)
	r.Play(wait.Loop(r.after(wait.Frame(), "frame")))
	r.Play(wait.While(func() bool { r.note("asked"); return true }))
	r.frames(2)
	r.expect("asked", "frame", "asked", "asked", "frame")
}

type recorder struct {
	*rig
	turns int
}

func (w *recorder) KeepWaiting(dt time.Duration) bool {
	w.note(dt)
	w.turns--
	return w.turns > 0
}

func (w *recorder) Next() (wait.Instruction, bool) {
	w.turns--
	return wait.Frame(), w.turns > 0
}

func (w *recorder) Stop() { w.note("Stop") }

func TestCustomAndFrameDeltaGetTheTasksTime(t *testing.T) {
	r := newRig(t)
	var dt time.Duration
	r.SetScale(2)
	task := r.Play(wait.Sequence(wait.Custom(&recorder{r, 3}), wait.Duration(ms), wait.FrameDelta(&dt)))
	r.tick(5 * ms)
	task.Pause()
	r.tick(time.Hour)
	task.Resume()
	r.tick(7 * ms)
	r.expect("0s", "10ms", "14ms")
	assert.Equal(t, 2, r.ticksUntilDone(task, 10*ms))
	assert.Equal(t, 39*ms, dt)
}

func TestBudgetIsSharedAndRenewedEachTick(t *testing.T) {
	r := newRig(t)
	spend := wait.Do(func() {
		for began := time.Now(); time.Since(began) < 2*ms; {
		}
	})
	r.Play(wait.Sequence(wait.Frame(), spend))
	r.Play(wait.Sequence(wait.Frame(), wait.Budget(ms), r.say("over"), wait.Budget(time.Hour), r.say("within")))
	r.frames(1)
	r.expect()
	r.frames(1)
	r.expect("over", "within")
}

func TestTaskReportsItself(t *testing.T) {
	r := newRig(t)
	g := r.NewGroup()
	a := g.Play(r.guarded("", wait.Sequence(wait.Seconds(2))))
	b := r.Play(wait.Sequence(wait.All(wait.Frame(), wait.Frame()))).Named("b")
	c := g.NewGroup().Play(b.UntilDone())

	var seen []string
	for task := range r.Tasks() {
		in, ok := task.Current()
		seen = append(seen, fmt.Sprint(task.Name(), " ", in, ok))
		c.Stop()
	}
	assert.Equal(t, []string{" Duration(2s) true", "b All(2 branches) true"}, seen)
	assert.Equal(t, []int{2, 1}, []int{r.Len(), g.Len()})
	assert.NoError(t, a.Err())
	_, ok := c.Current()
	assert.False(t, ok)
}

func TestNilTaskIsDone(t *testing.T) {
	var task *co.Task
	task.Stop()
	task.Pause()
	task.Resume()
	_, waiting := task.Current()
	assert.True(t, task.Done())
	assert.False(t, task.Paused() || waiting)
	assert.NoError(t, task.Err())
	assert.Empty(t, task.Named("x").Name())
}

func stuck(yield yielder) { yield(wait.Seconds(3)) }

func waitsFor(task *co.Task) func(co.Await) { return func(await co.Await) { await(task.UntilDone()) } }

func TestDump(t *testing.T) {
	r := newRig(t)
	world := r.NewGroup()
	world.SetScale(0.5)
	r.NewGroup()
	boss := world.Play(wait.Race(r.guarded("", wait.For(stuck)), wait.Unscaled(wait.Frames(9)))).Named("boss")
	r.Start(co.Script(waitsFor(boss)))
	r.Play(wait.Timeout(nil, 5*time.Second, wait.ForMachine(new(frameMachine)))).Pause()
	r.tick(time.Second)

	var text strings.Builder
	require.NoError(t, r.Dump(&text))
	assert.Regexp(t, `^scheduler at frame 1, 1s, 3 tasks
  task 2: UntilDone\(task "boss"\), in coframe_test.\S*waitsFor.func\d+ \(co_test.go:\d+\)
  task 3 \(paused\): Timeout\(5s, ForMachine\(\*coframe_test.frameMachine\)\), 5s left
    branch 0: Frame\(\), in \*coframe_test.frameMachine
  group at 500ms, 1 task, scale 0.5
    task "boss": Race\(2 branches\)
      branch 0: Duration\(3s\), 2.5s left, in coframe_test.stuck \(co_test.go:\d+\)
      branch 1: Frames\(9\), 8 left, unscaled
$`, text.String())
	assert.Equal(t, 5, r.ticksUntilDone(boss, time.Second), "Dump has changed nothing")

	text.Reset()
	r.Start(func(yielder) { assert.NoError(t, r.Dump(&text)) })
	assert.Contains(t, text.String(), "task 4: running, in coframe_test.TestDump")
}
