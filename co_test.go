// The tests of this package go through the public API alone, on virtual time. This file holds the running of
// tasks. The rest of the scheduler's behaviour is tested in package co.
package coframe_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

const (
	frame = time.Second / 60
	ms    = time.Millisecond
)

type yielder = func(wait.Instruction) bool

func TestMain(m *testing.M) { testkit.Main(m, 300) }

func TestStartRunsToTheFirstRealWait(t *testing.T) {
	step := func(r *testkit.Rig) wait.Instruction {
		var done *co.Task
		return wait.Sequence(
			wait.Frames(0), wait.Frames(-1), wait.Duration(0), wait.Seconds(-1), wait.All(), wait.Sequence(),
			wait.Until(func() bool { return true }), wait.While(func() bool { return false }), done.UntilDone(),
			wait.Repeat(0, wait.Frame()), wait.Fail(nil), wait.Budget(time.Hour), wait.For(func(yielder) {}),
			r.Say("begun"), wait.Budget(0), r.Say("resumed"))
	}
	t.Run("outside a tick", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(step(r))
		r.Expect("begun")
		r.Frames(1)
		r.Expect("resumed")
	})
	t.Run("inside a tick", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { r.Play(step(r)) }), r.Say("starter")))
		r.Frames(1)
		r.Expect("begun", "starter")
	})
	t.Run("in a paused group", func(t *testing.T) {
		r := testkit.New(t)
		r.Pause()
		r.Play(step(r))
		r.Frames(3)
		r.Expect("begun")
	})
}

func TestNestedSeqsShareAGoroutineAndCostNoFrame(t *testing.T) {
	r := testkit.New(t)
	step := wait.Frame()
	for i := range 50 {
		if step = testkit.Deferring(func() {}, step); i%2 == 0 {
			step = wait.Try(nil, wait.Sequence(wait.Repeat(1, step)))
		}
	}
	task := r.Play(step)
	assert.Equal(t, 1, testkit.Goroutines())
	assert.Equal(t, 1, r.TicksUntilDone(task, frame))
}

func TestOnlyASeqTakesAGoroutine(t *testing.T) {
	r := testkit.New(t)
	before := runtime.NumGoroutine()
	r.Play(wait.All(wait.ForMachine(new(testkit.FrameMachine)), wait.Loop(wait.Seconds(0.01))))
	r.Frames(3)
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
	r.Play(wait.All(wait.For(testkit.EveryFrame), wait.Forever(), wait.For(testkit.EveryFrame)))
	assert.Equal(t, 2, testkit.Goroutines())
}

func TestAnInstructionHoldsNoRunState(t *testing.T) {
	r := testkit.New(t)
	steps := []wait.Instruction{wait.Frames(2), wait.Repeat(2, wait.Race(wait.Frame(), wait.Forever()))}
	shared := wait.Sequence(steps...)
	steps[0] = wait.Forever()
	first := r.Play(shared)
	r.Frames(1)
	second := r.Play(wait.Sequence(shared, shared))
	assert.Equal(t, 3, r.TicksUntilDone(first, frame))
	assert.Equal(t, 5, r.TicksUntilDone(second, frame))
}

func TestStagesOfATick(t *testing.T) {
	r := testkit.New(t)
	ch := make(chan int, 1)
	r.Play(r.After(wait.EndOfTick(), "end"))
	r.Play(wait.Sequence(wait.Frame(), r.Say("frame"), wait.EndOfTick(), r.Say("end 2"), wait.EndOfTick(), r.Say("next end")))
	r.Play(r.After(wait.Until(func() bool { return r.Frame() > 0 }), "condition"))
	r.Play(r.After(wait.Recv(nil, nil, ch), "recv"))
	r.Play(r.After(wait.Duration(9*ms), "9ms"))
	r.Play(wait.Sequence(wait.Duration(3*ms), wait.Do(func() { r.Note(r.Now()) }), wait.Frame(), r.Say("next frame")))
	ch <- 1
	r.Post(func() {
		r.Note("post", r.Now())
		r.Post(func() { r.Note("next post") })
	})
	r.Pass(10 * ms)
	r.Expect("3ms", "9ms", "post 10ms", "recv", "frame", "condition", "end", "end 2")
	r.Pass(0)
	r.Expect("next post", "next frame", "next end")
}

func TestWhoeverBeganWaitingFirstGoesFirst(t *testing.T) {
	r := testkit.New(t)
	r.Play(wait.Loop(r.After(wait.Frame(), "frame")))
	r.Play(wait.While(func() bool { r.Note("asked"); return true }))
	r.Frames(2)
	r.Expect("asked", "frame", "asked", "asked", "frame")
}

func TestCustomAndFrameDeltaGetTheTasksTime(t *testing.T) {
	r := testkit.New(t)
	var dt time.Duration
	r.SetScale(2)
	task := r.Play(wait.Sequence(wait.Custom(&testkit.Recorder{Rig: r, Turns: 3}), wait.Duration(ms), wait.FrameDelta(&dt)))
	r.Pass(5 * ms)
	task.Pause()
	r.Pass(time.Hour)
	task.Resume()
	r.Pass(7 * ms)
	r.Expect("0s", "10ms", "14ms")
	assert.Equal(t, 2, r.TicksUntilDone(task, 10*ms))
	assert.Equal(t, 39*ms, dt)
}

func TestBudgetIsSharedAndRenewedEachTick(t *testing.T) {
	r := testkit.New(t)
	spend := wait.Do(func() {
		for began := time.Now(); time.Since(began) < 2*ms; {
		}
	})
	r.Play(wait.Sequence(wait.Frame(), spend))
	r.Play(wait.Sequence(wait.Frame(), wait.Budget(ms), r.Say("over"), wait.Budget(time.Hour), r.Say("within")))
	r.Frames(1)
	r.Expect()
	r.Frames(1)
	r.Expect("over", "within")
}

func TestTaskReportsItself(t *testing.T) {
	r := testkit.New(t)
	g := r.NewGroup()
	a := g.Play(r.Guarded("", wait.Sequence(wait.Seconds(2))))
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
	r := testkit.New(t)
	world := r.NewGroup()
	world.SetScale(0.5)
	r.NewGroup()
	boss := world.Play(wait.Race(r.Guarded("", wait.For(stuck)), wait.Unscaled(wait.Frames(9)))).Named("boss")
	r.Start(co.Script(waitsFor(boss)))
	r.Play(wait.Timeout(nil, 5*time.Second, wait.ForMachine(new(testkit.FrameMachine)))).Pause()
	r.Pass(time.Second)

	var text strings.Builder
	require.NoError(t, r.Dump(&text))
	assert.Regexp(t, `^scheduler at frame 1, 1s, 3 tasks
  task 2: UntilDone\(task "boss"\) for 1s, in coframe_test.\S*waitsFor.func\d+ \(co_test.go:\d+\)
  task 3 \(paused\): Timeout\(5s, ForMachine\(\*testkit.FrameMachine\)\) for 0s, 5s left
    branch 0: Frame\(\), in \*testkit.FrameMachine
  group at 500ms, 1 task, scale 0.5
    task "boss": Race\(2 branches\) for 500ms
      branch 0: Duration\(3s\) for 500ms, 2.5s left, in coframe_test.stuck \(co_test.go:\d+\), from \S*Deferring\S* \(testkit.go:\d+\)
      branch 1: Frames\(9\) for 1s, 8 left, unscaled
$`, text.String())
	assert.Equal(t, 5, r.TicksUntilDone(boss, time.Second), "Dump has changed nothing")

	text.Reset()
	r.Start(func(yielder) { assert.NoError(t, r.Dump(&text)) })
	assert.Contains(t, text.String(), "task 4: running, in coframe_test.TestDump")
}
