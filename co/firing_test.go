package co_test

import (
	"errors"
	"fmt"
	"os"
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

func dumpText(t *testing.T, s *co.Scheduler) string {
	var text strings.Builder
	require.NoError(t, s.Dump(&text))
	return text.String()
}

func TestDumpSaysWhenASignalLastFired(t *testing.T) {
	r := testkit.New(t)
	var door co.Signal
	score, keys := new(co.Event[int]).Named("score"), new(co.Queue[int]).Named("keys")
	task := r.Play(wait.Loop(wait.Race(door.Named("door").UntilFired(), score.UntilFired(nil), keys.Pop(nil))))
	dump := dumpText(t, r.Scheduler)
	assert.Contains(t, dump, `Signal("door").UntilFired() for 0s, never fired`)
	assert.Contains(t, dump, `Queue("keys").Pop() for 0s, never pushed`)

	r.Frames(3)
	door.Fire()
	r.Frames(1)
	keys.Push(1)
	task.Pause()
	r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { score.Fire(7) })))
	r.Frames(2)
	dump = dumpText(t, r.Scheduler)
	assert.Contains(t, dump, `Signal("door").UntilFired() for 0s, last fired in frame 3 and heard`+"\n")
	assert.Contains(t, dump, `Queue("keys").Pop() for 0s, last pushed in frame 4 and heard`+"\n")
	assert.Contains(t, dump, `Event("score").UntilFired() for 0s, last fired in frame 5 and heard by nobody`)
}

func TestASignalThatFiredBeforeAnyTaskWaitedIsPlacedInItsFrame(t *testing.T) {
	for _, frame := range []int{0, 1, 7} {
		r, other := testkit.New(t), testkit.New(t)
		var door, noise co.Signal
		door.Named("door")
		other.Frames(50)
		r.Frames(frame)
		door.Fire()
		for range 20 {
			noise.Fire()
			r.Frames(1)
			other.Frames(2)
		}
		r.Play(door.UntilFired())
		assert.Regexp(t, fmt.Sprintf(`last fired in frame %d by co_test.TestASignal\w+ \(firing_test.go:\d+\) and heard by nobody`, frame), dumpText(t, r.Scheduler))
	}
}

func TestADumpBlamesNoFunctionOfTheLibrarysForAFiring(t *testing.T) {
	r := testkit.New(t)
	door := new(co.Signal).Named("door")
	r.Play(wait.Sequence(wait.Do(door.Fire), door.UntilFired()))
	assert.Contains(t, dumpText(t, r.Scheduler), "last fired in frame 0 and heard by nobody")
}

func TestAPushIsHeardOnceItsValueIsTaken(t *testing.T) {
	r := testkit.New(t)
	keys := new(co.Queue[int]).Named("keys")
	r.Frames(2)
	keys.Push(1)
	r.Frames(2)
	r.Play(wait.Loop(keys.Pop(nil)))
	assert.Contains(t, dumpText(t, r.Scheduler), "last pushed in frame 2 and heard\n")
}

func TestAFiringOfLongAgoIsNotGivenAWrongFrame(t *testing.T) {
	r := testkit.New(t)
	var door, noise co.Signal
	door.Fire()
	for range 2000 {
		r.Frames(1)
		noise.Fire()
	}
	r.Play(door.UntilFired())
	assert.Regexp(t, `last fired in frame \d+ \(or earlier\) and heard by nobody`, dumpText(t, r.Scheduler))
}

func TestASignalOutlivesItsScheduler(t *testing.T) {
	var door co.Signal
	first := testkit.New(t)
	first.Play(door.UntilFired())
	first.Frames(9)
	require.NoError(t, first.Close())

	second := testkit.New(t)
	second.Frames(2)
	door.Fire()
	second.Play(door.UntilFired())
	assert.Contains(t, dumpText(t, second.Scheduler), "last fired in frame 2 and heard by nobody")
}

// This is for the race detector.
func TestAQueueWithNoWaitersMayPassToAnotherGoroutine(t *testing.T) {
	r := testkit.New(t)
	defer cotrace.Start(r.Scheduler, 10).Stop()
	var q co.Queue[int]
	r.Play(q.Pop(nil)).Stop()
	r.Start(testkit.EveryFrame)
	pushed := make(chan int)
	go func() {
		for i := range 100 {
			q.Push(i)
		}
		pushed <- q.Len()
	}()
	r.Frames(100)
	assert.Equal(t, 100, <-pushed)
}

func TestDumpEndsWithTheLastFailures(t *testing.T) {
	r := testkit.New(t, co.OnError(func(*co.Task, error) {}))
	for i := range 6 {
		r.Play(wait.Named("deal", wait.Fail(fmt.Errorf("no card %d", i)))).Named("helper")
		r.Frames(1)
	}
	r.Post(func() { panic(errors.New("lost")) })
	r.Frames(1)
	assert.Equal(t, `scheduler at frame 7, 116.666666ms, 0 tasks
2 earlier failures are left out
failed in frame 2: task "helper", step "deal": no card 2
failed in frame 3: task "helper", step "deal": no card 3
failed in frame 4: task "helper", step "deal": no card 4
failed in frame 5: task "helper", step "deal": no card 5
failed in frame 7: posted function: panic: lost
`, dumpText(t, r.Scheduler))
}

func ExampleSignal_Named() {
	s := co.New()
	defer func() { _ = s.Close() }()
	var bell co.Signal
	s.Play(wait.Loop(bell.Named("bell").UntilFired())).Named("monk")
	_ = s.Tick(time.Second)
	bell.Fire()
	_ = s.Tick(time.Minute)
	_ = s.Dump(os.Stdout)
	// Output:
	// scheduler at frame 2, 1m1s, 1 task
	//   task "monk": Signal("bell").UntilFired() for 1m0s, last fired in frame 1 and heard
}
