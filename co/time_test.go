package co_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestTimersCountFromTheirDeadlines(t *testing.T) {
	r := testkit.New(t)
	task := r.Play(wait.Repeat(4, wait.Sequence(wait.Duration(250*ms), wait.Do(func() { r.Note(r.Frame(), r.Now()) }))))
	r.TicksUntilDone(task, 100*ms)
	r.Expect("3 250ms", "5 500ms", "8 750ms", "10 1s")

	r.Play(wait.Loop(r.After(wait.Duration(5*ms), "")))
	r.Pass(100 * ms)
	assert.Len(t, r.Log, 20)
}

func TestWholeRatesAreExact(t *testing.T) {
	for rate := 1; rate <= 1000; rate++ {
		r := testkit.New(t)
		dt := time.Second / time.Duration(rate)
		require.Equal(t, 1, r.TicksUntilDone(r.Play(wait.Seconds(1/float64(rate))), dt), rate)
		require.Equal(t, rate-1, r.TicksUntilDone(r.Play(wait.Frames(rate-1)), dt))
		require.Equal(t, time.Second, r.Now(), rate)
	}
	r := testkit.New(t)
	assert.Equal(t, 216_000, r.TicksUntilDone(r.Play(wait.Seconds(3600)), frame))
}

func TestNoPauseOrScaleMakesATimerATickLate(t *testing.T) {
	for begin := range 3 {
		for before := 1; before <= 3; before++ {
			for during := 1; during <= 3; during++ {
				r := testkit.New(t)
				r.Frames(begin)
				paused, slowed, thirded := r.NewGroup(), r.NewGroup(), r.NewGroup()
				own := r.Play(wait.Seconds(0.1))
				tasks := []*co.Task{own, paused.Play(wait.Seconds(0.1)), slowed.Play(wait.Seconds(0.1)), thirded.Play(wait.Seconds(0.1))}
				r.Frames(before)
				own.Pause()
				paused.Pause()
				slowed.SetScale(0.3)
				thirded.SetScale(1.0 / 3)
				r.Frames(during)
				own.Resume()
				paused.Resume()

				left, ended := 6-before, make([]int, len(tasks))
				for n := during + 1; r.Len() > 0; n++ {
					r.Frames(1)
					for i, task := range tasks {
						if task.Done() && ended[i] == 0 {
							ended[i] = n
						}
					}
				}
				require.Equal(t, []int{during + left, during + left, (left*10 + 2) / 3, left * 3}, ended, "%d %d %d", begin, before, during)
			}
		}
	}
}

func TestTimersOfDifferentGroupsTieInStartOrder(t *testing.T) {
	for made := range 3 {
		r := testkit.New(t)
		r.Frames(made)
		g := r.NewGroup()
		g.SetScale(3)
		r.Frames(1)
		g.Play(r.After(wait.Seconds(3), "a"))
		r.Play(r.After(wait.Seconds(1), "b"))
		g.Play(r.After(wait.Unscaled(wait.Seconds(1)), "c"))
		r.Frames(59)
		r.Expect()
		r.Frames(1)
		r.Expect("a", "b", "c")
	}
}

func TestOldClocksKeepTheirNanoseconds(t *testing.T) {
	const year = 365 * 24 * time.Hour
	r := testkit.New(t)
	g := r.NewGroup()
	g.SetScale(0.3)
	r.Pass(200*year + 10)
	assert.Equal(t, 60*year+3, g.Now())
	assert.Equal(t, 10, r.TicksUntilDone(g.Play(wait.Duration(3)), 1))

	endless := []*co.Task{r.Play(wait.Duration(100 * year)), r.Play(wait.Seconds(1e300)), r.Play(wait.Seconds(math.Inf(1)))}
	_, wakes := r.NextTick()
	assert.False(t, wakes)
	r.Pass(math.MaxInt64)
	r.Pass(math.MaxInt64)
	assert.Equal(t, time.Duration(math.MaxInt64), r.Now())
	assert.Equal(t, len(endless), r.Len())
}

func TestScale(t *testing.T) {
	r := testkit.New(t)
	outer := r.NewGroup()
	inner := outer.NewGroup()
	outer.SetScale(4)
	inner.SetScale(0.5)
	timer, unscaled := inner.Play(wait.Seconds(10)), inner.Play(wait.Unscaled(r.Guarded("", wait.All(wait.Seconds(4)))))
	r.Pass(time.Second)
	assert.Equal(t, 2*time.Second, inner.Now())
	assert.Equal(t, 0.5, inner.Scale())

	outer.SetScale(0)
	assert.Equal(t, 2, r.TicksUntilDone(inner.Play(wait.Frames(2)), time.Second), "frames go on")
	outer.Pause()
	r.Pass(time.Hour)
	outer.Resume()
	assert.Equal(t, 1, r.TicksUntilDone(unscaled, time.Second))
	outer.SetScale(2)
	assert.Equal(t, 8, r.TicksUntilDone(timer, time.Second))
}

func TestOver(t *testing.T) {
	r := testkit.New(t)
	report := func(p float64) { r.Note(p, r.Now()) }
	r.Play(wait.Sequence(wait.Over(0, report), wait.Over(100*ms, report), wait.Over(100*ms, report)))
	r.Expect("1 0s", "0 0s")
	r.Pass(0)
	r.Expect()
	r.Pass(75 * ms)
	r.Pass(75 * ms)
	r.Expect("0.75 75ms", "1 100ms", "0 100ms", "0.5 150ms")
	r.Pass(50 * ms)
	r.Expect("1 200ms")
}

// playTimers starts a random program of timers that scale, pause and stop one another, and returns its log.
func playTimers(t *rapid.T) func(*co.Scheduler) *[]string {
	type step struct{ Micros, Effect, Target int }
	steps := rapid.Custom(func(t *rapid.T) step {
		return step{
			rapid.SampledFrom([]int{1, 333, 5000, 16_667, 50_000, 100_000, 250_000}).Draw(t, "µs"),
			rapid.IntRange(0, 9).Draw(t, "effect"), rapid.IntRange(0, 2).Draw(t, "target"),
		}
	})
	routines := rapid.SliceOfN(rapid.SliceOfN(steps, 1, 8), 1, 6).Draw(t, "routines")
	return func(s *co.Scheduler) *[]string {
		var log []string
		groups := []*co.Group{s.NewGroup(), s.NewGroup(), nil}
		groups[2] = groups[1].NewGroup()
		for i, routine := range routines {
			groups[i%3].Start(co.Script(func(await co.Await) {
				for _, st := range routine {
					timer, g := wait.Duration(time.Duration(st.Micros)*time.Microsecond), groups[st.Target]
					switch st.Effect {
					case 1, 2, 3, 4:
						g.SetScale([]float64{0.3, 1.0 / 3, 7, math.Pi}[st.Effect-1])
					case 5:
						g.Pause()
					case 6:
						g.Resume()
					case 7:
						timer = wait.Unscaled(timer)
					case 8:
						timer = wait.Timeout(nil, 50*ms, timer)
					}
					await(timer)
					log = append(log, fmt.Sprint(i, s.Now(), groups[0].Now(), groups[1].Now(), groups[2].Now()))
				}
			}))
		}
		return &log
	}
}

// timelineOf runs the program until no timer runs, with ticks of the lengths that next gives.
func timelineOf(t *rapid.T, play func(*co.Scheduler) *[]string, next func(*co.Scheduler) time.Duration) []string {
	s := co.New(co.SameThread())
	log := play(s)
	for _, more := s.NextTick(); more; _, more = s.NextTick() {
		require.NoError(t, s.Tick(next(s)))
	}
	require.NoError(t, s.Close())
	return *log
}

func every(dt time.Duration) func(*co.Scheduler) time.Duration {
	return func(*co.Scheduler) time.Duration { return dt }
}

func TestTimersGiveOneTimelineAtAnyFrameRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		play := playTimers(t)
		rate := time.Second / time.Duration(rapid.IntRange(1, 1000).Draw(t, "rate"))
		odd := time.Duration(rapid.Int64Range(1e6, 1e9).Draw(t, "dt"))
		want := timelineOf(t, play, every(time.Hour))
		require.Equal(t, want, timelineOf(t, play, every(rate)))
		require.Equal(t, want, timelineOf(t, play, every(odd)))
	})
}

func TestASleepingHostSeesTheSameTimeline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		play, ticks := playTimers(t), 0
		want := timelineOf(t, play, every(frame))
		require.Equal(t, want, timelineOf(t, play, func(s *co.Scheduler) time.Duration {
			in, _ := s.NextTick()
			ticks++
			return in
		}))
		require.LessOrEqual(t, ticks, len(want), "every tick fires a timer")
	})
}
