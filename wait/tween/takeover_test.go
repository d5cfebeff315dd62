package tween_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var rates = []int{2, 10, 20, 30, 60, 144, 1000}

// sentFor returns a spring of one second's period, after it has gone toward 100 for d, undisturbed.
func sentFor(t *testing.T, d time.Duration) (value, velocity float64) {
	r, s := testkit.New(t), &tween.Spring{Period: time.Second}
	r.Play(s.To(100))
	r.Pass(d)
	return s.Value, s.Velocity
}

func hundred() float64 { return 100 }

func TestTakingOverInEveryFrameMovesAsPlainPlayDoes(t *testing.T) {
	sprung, _ := sentFor(t, 500*milli)
	require.InDelta(t, 82.1, sprung, 0.05)
	type subject struct {
		step  wait.Instruction
		value *float64
		want  float64
	}
	subjects := map[string]func() subject{
		"To": func() subject { s := &tween.Spring{Period: time.Second}; return subject{s.To(100), &s.Value, sprung} },
		"Follow": func() subject {
			s := &tween.Spring{Period: time.Second}
			return subject{s.Follow(hundred), &s.Value, sprung}
		},
		"Forward": func() subject { x := new(float64); return subject{tween.NewClip(ramp(x)).Forward(), x, 50} },
		"Backward": func() subject {
			x := new(float64)
			c := tween.NewClip(tween.Nest(0, tween.NewClip(ramp(x))))
			c.Seek(900 * milli)
			return subject{c.Backward(), x, 40}
		},
	}
	wrappers := map[string]func(wait.Instruction) wait.Instruction{
		"bare":  func(step wait.Instruction) wait.Instruction { return step },
		"named": func(step wait.Instruction) wait.Instruction { return wait.Named("n", wait.Unscaled(step)) },
		"in a script": func(step wait.Instruction) wait.Instruction {
			return co.Call(func(await co.Await) { await(wait.All(step, wait.Forever())) })
		},
	}
	for name, build := range subjects {
		for wrapping, wrap := range wrappers {
			for _, rate := range rates[:6] {
				for _, from := range []string{"a post", "a timer", "a frame"} {
					r, s := testkit.New(t), build()
					again := func() { r.Play(wrap(s.step)) }
					again()
					r.Play(map[string]wait.Instruction{
						"a post":  wait.Forever(),
						"a timer": wait.Loop(wait.Sequence(wait.Duration(50*milli), wait.Do(again))),
						"a frame": wait.Loop(wait.Sequence(wait.Frame(), wait.Do(again))),
					}[from])
					for range rate / 2 {
						if from == "a post" {
							r.Post(again)
						}
						r.Pass(time.Second / time.Duration(rate))
					}
					assert.InDelta(t, s.want, *s.value, 1e-6, "%s, %s, from %s, at %d", name, wrapping, from, rate)
				}
			}
		}
	}
}

func TestAStoppedSpringIsBroughtToTheInstantOfItsStop(t *testing.T) {
	value, velocity := sentFor(t, 130*milli)
	for _, rate := range rates {
		r, s := testkit.New(t), &tween.Spring{Period: time.Second}
		task := r.Play(s.To(100))
		r.Play(wait.Sequence(wait.Duration(130*milli), wait.Do(task.Stop)))
		for range rate {
			r.Pass(time.Second / time.Duration(rate))
		}
		assert.Equal(t, []float64{value, velocity}, []float64{s.Value, s.Velocity}, rate)
		r.Play(s.To(100))
		assert.Equal(t, value, s.Value, "the time since the stop does not count")
	}
}

func TestAFollowThatLosesToATimerIsBroughtThereWithoutReadingItsTarget(t *testing.T) {
	want, _ := sentFor(t, 250*milli)
	for _, rate := range rates {
		r, s := testkit.New(t), &tween.Spring{Period: time.Second}
		var lastRead time.Duration
		follow := s.Follow(func() float64 { lastRead = r.Now(); return 100 })
		task := r.Play(wait.Timeout(nil, 250*milli, wait.All(follow, testkit.Deferring(func() { assert.InDelta(t, want, s.Value, 1e-9) }, wait.Forever()))))
		r.TicksUntilDone(task, time.Second/time.Duration(rate))
		assert.InDelta(t, want, s.Value, 1e-9, rate)
		assert.Less(t, lastRead, 250*milli)
	}
}

func TestWhatTheUserWroteBeforeATakeOverStands(t *testing.T) {
	value, velocity := sentFor(t, 200*milli)
	for _, earlier := range []string{"To", "Follow", "stopped To"} {
		for _, field := range []int{0, 1} {
			r, s := testkit.New(t), &tween.Spring{Period: time.Second}
			task := r.Play(map[bool]wait.Instruction{false: s.To(100), true: s.Follow(hundred)}[earlier == "Follow"])
			r.Pass(100 * milli)
			r.Post(func() {
				*[]*float64{&s.Value, &s.Velocity}[field] = -7
				if earlier == "stopped To" {
					task.Stop()
				}
				r.Play(s.To(0))
			})
			r.Pass(100 * milli)
			want := []float64{value, velocity}
			want[field] = -7
			assert.InDeltaSlice(t, want, []float64{s.Value, s.Velocity}, 1e-9, earlier)
		}
	}

	r := testkit.New(t)
	var x, y float64
	c := tween.NewClip(ramp(&x), ramp(&y))
	r.Play(c.Forward())
	r.Post(func() { c.Seek(700 * milli); r.Play(c.Forward()) })
	r.Pass(100 * milli)
	assert.Equal(t, 700*milli, c.Now())
	r.Post(func() { x = -7; r.Play(c.Blend(time.Second)) })
	r.Pass(100 * milli)
	assert.Equal(t, []float64{-7, 80}, []float64{x, y})
}

func TestATakeOverReadsTheEarlierPlaysOwnClock(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(g *co.Group, task *co.Task)
		moved   time.Duration
	}{
		"scaled":        {func(g *co.Group, _ *co.Task) { g.SetScale(0.25) }, 150 * milli},
		"group paused":  {func(g *co.Group, _ *co.Task) { g.Pause() }, 100 * milli},
		"task paused":   {func(_ *co.Group, task *co.Task) { task.Pause() }, 100 * milli},
		"task skipped":  {func(_ *co.Group, task *co.Task) { task.Skip(100 * milli) }, 400 * milli},
		"group skipped": {func(g *co.Group, _ *co.Task) { g.Skip(100 * milli) }, 400 * milli},
	} {
		r, s, x := testkit.New(t), &tween.Spring{Period: time.Second}, 0.0
		c, g := tween.NewClip(ramp(&x)), r.NewGroup()
		task := g.Play(wait.All(s.To(100), c.Forward()))
		r.Pass(100 * milli)
		test.arrange(g, task)
		r.Post(func() { r.Play(wait.All(s.To(0), c.Backward())) })
		r.Pass(200 * milli)
		want, _ := sentFor(t, test.moved)
		assert.Equal(t, test.moved, c.Now(), name)
		assert.Equal(t, want, s.Value, name)
	}
}

func TestAPlayThatTakesOverOnACueCallsItOnce(t *testing.T) {
	for _, timerFirst := range []bool{false, true} {
		for _, nested := range []bool{false, true} {
			r := testkit.New(t)
			c := tween.NewClip(tween.Cue("hit", func() { r.Note(r.Now()) }, 250*milli), tween.Lasts(time.Second))
			steps := map[bool]wait.Instruction{true: wait.Sequence(wait.Duration(250*milli), c.Forward()), false: c.Forward()}
			if nested {
				steps[false] = tween.NewClip(tween.Nest(0, c)).Forward()
			}
			r.Play(steps[timerFirst])
			r.Play(steps[!timerFirst])
			r.Pass(time.Second)
			r.Expect("250ms")
			assert.Zero(t, r.Len())
		}
	}
}

func TestASectionThatTakesOverOnItsFirstCueHasItCalledOnce(t *testing.T) {
	for _, timerFirst := range []bool{false, true} {
		r := testkit.New(t)
		c := tween.NewClip(tween.Cue("hit", func() { r.Note(r.Now()) }, 250*milli), tween.Lasts(time.Second))
		steps := map[bool]wait.Instruction{true: wait.Sequence(wait.Duration(250*milli), c.Section("hit", "")), false: c.Section("", "hit")}
		r.Play(steps[timerFirst])
		r.Play(steps[!timerFirst])
		r.Pass(time.Second)
		r.Expect("250ms")
	}
}

func TestANestedClipThatIsPlayedAloneGoesOnFromThatInstant(t *testing.T) {
	r := testkit.New(t)
	var x, y float64
	inner := tween.NewClip(ramp(&x))
	r.Play(tween.NewClip(tween.Nest(100*milli, inner), ramp(&y)).FromStart())
	r.Play(wait.Sequence(wait.Duration(500*milli), inner.Backward()))
	r.Pass(600 * milli)
	assert.Equal(t, []float64{30, 60}, []float64{x, y})
}

func TestACopyOfAMovingSpringStartsFromItsOwnFields(t *testing.T) {
	r, s := testkit.New(t), &tween.Spring{Period: time.Second}
	r.Play(s.To(100))
	r.Pass(100 * milli)
	twin := *s
	value := s.Value
	r.Pass(time.Minute)
	r.Play(twin.To(0))
	assert.Equal(t, value, twin.Value)
}

func TestNoLoopOfShortPlaysRunsAway(t *testing.T) {
	for _, length := range []time.Duration{0, 1, 10 * time.Microsecond} {
		for _, scale := range []float64{1, 1000} {
			r, turns := testkit.New(t, co.MaxSteps(1000)), 0
			r.SetScale(scale)
			fresh := func() *tween.Clip { return tween.NewClip(tween.Cue("a", func() {}, 0), tween.Lasts(length)) }
			c := fresh()
			r.Play(wait.Loop(wait.Sequence(c.Forward(), c.Backward(), wait.Do(func() { turns++ }))))
			r.Play(wait.Loop(wait.Lazy(func() wait.Instruction { return fresh().Section("a", "") })))
			r.Play(wait.Loop(wait.All(c.Section("a", "a"), fresh().Forward())))
			r.Frames(10)
			assert.True(t, turns >= 40 && turns <= 88, "%d turns of %v at scale %v", turns, length, scale)
		}
	}
}

func TestOnlyTheSeventeenthShortPlayInAMillisecondWaits(t *testing.T) {
	r, empty := testkit.New(t), tween.NewClip()
	assert.True(t, r.Play(wait.Repeat(16, empty.Forward())).Done())
	assert.Equal(t, 1, r.TicksUntilDone(r.Play(wait.Repeat(17, empty.Forward())), milli))
	assert.Equal(t, 1, r.TicksUntilDone(r.Play(wait.Repeat(1000, tween.NewClip(tween.Lasts(milli/16)).FromStart())), time.Second))
	assert.Equal(t, 3, r.TicksUntilDone(r.Play(wait.Repeat(3, wait.Sequence(wait.Repeat(16, empty.Forward()), wait.Duration(milli)))), milli))
}
