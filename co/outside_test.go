package co_test

import (
	"context"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

// newSleepyRig returns a rig, and a channel that holds a value after its OnWake has been called.
func newSleepyRig(t *testing.T) (*testkit.Rig, <-chan struct{}) {
	woken := make(chan struct{}, 1)
	return testkit.New(t, co.OnWake(func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	})), woken
}

func TestAsync(t *testing.T) {
	type outcome struct {
		value  string
		caught error
		ctx    context.Context
	}
	play := func(r *testkit.Rig, o *outcome, err error) *co.Task {
		return r.Play(wait.Try(&o.caught, wait.Async(&o.value, func(ctx context.Context) (string, error) {
			o.ctx = ctx
			return "result", err
		})))
	}
	t.Run("delivers in a tick, and never cancels after that", func(t *testing.T) {
		r, woken := newSleepyRig(t)
		var o outcome
		play(r, &o, nil)
		<-woken
		assert.Empty(t, o.value)
		r.Frames(1)
		require.NoError(t, r.Close())
		assert.Equal(t, "result", o.value)
		assert.NoError(t, o.ctx.Err())
	})
	t.Run("raises an error, and cancels since the value is dropped", func(t *testing.T) {
		r, woken := newSleepyRig(t)
		var o outcome
		play(r, &o, errBoom)
		<-woken
		r.Frames(1)
		assert.Equal(t, outcome{"", errBoom, o.ctx}, o)
		assert.ErrorIs(t, o.ctx.Err(), context.Canceled)
	})
	t.Run("keeps its result through a pause", func(t *testing.T) {
		r, woken := newSleepyRig(t)
		var o outcome
		task := play(r, &o, nil)
		task.Pause()
		<-woken
		r.Frames(2)
		assert.Empty(t, o.value)
		task.Resume()
		assert.Equal(t, 1, r.TicksUntilDone(task, frame))
		assert.Equal(t, "result", o.value)
	})
	t.Run("cancels after f has returned, so a file can be closed", func(t *testing.T) {
		r, woken := newSleepyRig(t)
		var file *os.File
		closed := make(chan error)
		task := r.Play(wait.Async(&file, func(ctx context.Context) (*os.File, error) {
			f, err := os.Open("doc.go")
			context.AfterFunc(ctx, func() { closed <- f.Close() })
			return f, err
		}))
		<-woken
		task.Stop()
		assert.NoError(t, <-closed)
		r.Frames(1)
		assert.Nil(t, file)
	})
	t.Run("fails on Goexit", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(wait.Go(func(context.Context) error { runtime.Goexit(); return nil }))
		assert.ErrorContains(t, r.Run(context.Background(), ms), "runtime.Goexit")
	})
}

func TestRecv(t *testing.T) {
	r := testkit.New(t)
	ch := make(chan int, 1)
	var v int
	var ok bool
	r.Play(wait.Race(wait.Duration(ms), wait.Recv(&v, &ok, ch)))
	ch <- 7
	r.Frames(1)
	assert.Len(t, ch, 1, "the loser has taken nothing")
	close(ch)
	r.Play(wait.Repeat(2, wait.Sequence(wait.Recv(&v, &ok, ch), wait.Do(func() { r.Note(v, ok) }))))
	r.Expect("7 true", "0 false")
}

func TestContextLetsTheHostSleepAndWakesIt(t *testing.T) {
	r, woken := newSleepyRig(t)
	ctx, cancel := context.WithCancel(context.Background())
	task := r.Play(wait.Context(ctx))
	_, needed := r.NextTick()
	assert.False(t, needed)
	cancel()
	_, needed = r.NextTick()
	assert.True(t, needed)
	<-woken
	assert.Equal(t, 1, r.TicksUntilDone(task, 0))
	assert.NoError(t, task.Err())
}

// A countingContext knows how many functions wait for its end. Package context uses its AfterFunc.
type countingContext struct {
	context.Context
	done    chan struct{}
	waiting int
}

func (c *countingContext) Done() <-chan struct{} { return c.done }

func (c *countingContext) AfterFunc(func()) (stop func() bool) {
	c.waiting++
	return func() bool { c.waiting--; return true }
}

func TestAContextWaitLeavesNothingOnItsContext(t *testing.T) {
	r := testkit.New(t)
	ctx := &countingContext{Context: context.Background(), done: make(chan struct{})}
	r.Play(wait.Race(wait.Context(ctx), wait.Frame()))
	stopped := r.Play(wait.Context(ctx))
	assert.Equal(t, 2, ctx.waiting)
	r.Frames(1)
	stopped.Stop()
	assert.Zero(t, ctx.waiting)
}

func TestAPanicInOnWakeIsReported(t *testing.T) {
	r := testkit.New(t, co.OnWake(explode))
	r.Post(func() {})
	assert.ErrorIs(t, r.Tick(0), errBoom)
}

func TestNextTick(t *testing.T) {
	const sleep = -1
	over := wait.Over(time.Second, func(float64) {})
	for name, c := range map[string]struct {
		prepare func(*testkit.Rig)
		want    time.Duration
	}{
		"nothing":           {func(*testkit.Rig) {}, sleep},
		"sleepers":          {func(r *testkit.Rig) { r.Play(wait.All(wait.Forever(), new(co.Signal).UntilFired())) }, sleep},
		"a frame":           {func(r *testkit.Rig) { r.Play(wait.Frames(3)) }, 0},
		"a paused frame":    {func(r *testkit.Rig) { r.Play(wait.All(wait.Frame(), wait.EndOfTick(), over)).Pause() }, sleep},
		"EndOfTick":         {func(r *testkit.Rig) { r.Play(wait.EndOfTick()) }, 0},
		"a condition":       {func(r *testkit.Rig) { r.Play(wait.Until(func() bool { return false })) }, 0},
		"Recv":              {func(r *testkit.Rig) { r.Play(wait.Recv[int](nil, nil, nil)) }, 0},
		"an Over":           {func(r *testkit.Rig) { r.Play(over) }, 0},
		"an Over at rest":   {func(r *testkit.Rig) { r.Play(over); r.SetScale(0) }, sleep},
		"a post":            {func(r *testkit.Rig) { r.Post(func() {}) }, 0},
		"a failure":         {func(r *testkit.Rig) { r.Start(failing) }, 0},
		"closed":            {func(r *testkit.Rig) { _ = r.Close() }, 0},
		"a scaled timer":    {func(r *testkit.Rig) { r.Play(wait.Duration(10)); r.SetScale(3) }, 4},
		"a timer that lost": {func(r *testkit.Rig) { r.Play(wait.Race(wait.Seconds(1), wait.All())); r.Play(wait.Seconds(2)) }, 2e9},
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t, co.OnError(func(*co.Task, error) {}))
			c.prepare(r)
			in, ok := r.NextTick()
			if !ok {
				in = sleep
			}
			assert.Equal(t, c.want, in)
		})
	}
}

func TestRun(t *testing.T) {
	t.Run("sleeps to each timer and ends with the tasks", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(wait.Repeat(2, wait.Duration(20*ms)))
		began := time.Now()
		require.NoError(t, r.Run(context.Background(), ms))
		assert.GreaterOrEqual(t, time.Since(began), 40*ms)
		assert.LessOrEqual(t, r.Frame(), int64(2))
	})
	t.Run("ticks at most once an interval", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(wait.Frames(4))
		began := time.Now()
		require.NoError(t, r.Run(context.Background(), 5*ms))
		assert.GreaterOrEqual(t, time.Since(began), 20*ms)
	})
	t.Run("does not tick while idle, wakes for a post and ends with its context", func(t *testing.T) {
		r := testkit.New(t)
		r.Play(wait.Forever())
		ctx, cancel := context.WithCancel(context.Background())
		time.AfterFunc(20*ms, func() { r.Post(cancel) })
		assert.Equal(t, context.Canceled, r.Run(ctx, ms))
		assert.Equal(t, int64(1), r.Frame())
	})
	t.Run("does not pass on a long stall", func(t *testing.T) {
		r := testkit.New(t)
		var dt time.Duration
		r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { time.Sleep(300 * ms) }), wait.FrameDelta(&dt)))
		require.NoError(t, r.Run(context.Background(), ms))
		assert.Equal(t, 251*ms, dt)
	})
}

func TestManyGoroutinesRaceWithStopCloseAndASleepingHost(t *testing.T) {
	const senders, each = 8, 200
	for round := range 20 {
		r, woken := newSleepyRig(t)
		var accepted atomic.Int64
		var jobs, posters sync.WaitGroup
		var mu sync.Mutex
		var contexts []context.Context
		ran, delivered := 0, 0
		work := func() {
			ran++
			if r.Play(wait.Frames(0)).Err() != nil {
				return // closed
			}
			jobs.Add(2)
			job := func(ctx context.Context) error {
				defer jobs.Done()
				mu.Lock()
				defer mu.Unlock()
				contexts = append(contexts, ctx)
				return nil
			}
			count := wait.Do(func() { delivered++ })
			task := r.Play(testkit.Deferring(func() {}, wait.All(wait.Sequence(wait.Go(job), count), wait.Sequence(
				wait.Async(new(int), func(ctx context.Context) (int, error) { return 1, job(ctx) }), count))))
			if ran%3 == 0 {
				r.Play(wait.Sequence(wait.Frames(ran%2), wait.Do(task.Stop)))
			}
		}
		for range senders {
			posters.Add(1)
			go func() {
				defer posters.Done()
				for i := 0; i < each && r.Post(work); i++ {
					accepted.Add(1)
					runtime.Gosched()
				}
			}()
		}
		// An even round runs to the end, and would hang on a lost wake-up. An odd one closes midway.
		for ran < senders*each/(1+round%2) || round%2 == 0 && r.Len() > 0 {
			if _, needed := r.NextTick(); !needed {
				<-woken
			}
			r.Frames(1)
		}
		require.NoError(t, r.Close())
		posters.Wait()
		jobs.Wait()
		require.EqualValues(t, accepted.Load(), ran)
		for _, ctx := range contexts {
			if ctx.Err() == nil {
				delivered--
			}
		}
		require.Zero(t, delivered, "a context is cancelled if and only if its result is not delivered")
	}
}
