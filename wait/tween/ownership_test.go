package tween_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func straight(a, b, t float64) float64 { return a + (b-a)*t }

// movers each take a spring's Value to a target in about d.
var movers = map[string]func(s *tween.Spring, to float64, d time.Duration) wait.Instruction{
	"To": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return tween.To(&s.Value, to, d, nil)
	},
	"Turn": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return tween.Turn(&s.Value, to, 360, d, nil)
	},
	"Toward": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return tween.Toward(&s.Value, to, 100/d.Seconds())
	},
	"Value": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return tween.Value(&s.Value, to, d, nil, straight)
	},
	"Blend": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return tween.NewClip(tween.Keys("x", &s.Value).At(0, to, nil)).Blend(d)
	},
	"Spring.To": func(s *tween.Spring, to float64, d time.Duration) wait.Instruction {
		return wait.Lazy(func() wait.Instruction { s.Period = d; return s.To(to) })
	},
}

func TestTheMotionThatBeganLastOwnsAVariable(t *testing.T) {
	for first, earlier := range movers {
		for second, later := range movers {
			name := first + ", then " + second
			alone, undisturbed := testkit.New(t), new(tween.Spring)
			plain := alone.Play(earlier(undisturbed, 100, 2*time.Second))
			alone.Pass(500 * milli)
			if first != "Value" { // which is never brought to an instant
				alone.Pass(10 * milli)
			}

			r, s := testkit.New(t), new(tween.Spring)
			overtaken := r.Play(r.After(earlier(s, 100, 2*time.Second), "arrived"))
			r.Pass(500 * milli)
			r.Post(func() { r.Play(later(s, -5, 100*milli)) })
			r.Pass(10 * milli)
			assert.InDelta(t, undisturbed.Value, s.Value, 1e-9, name)
			assert.Equal(t, first == "Spring.To" && second == first, s.Velocity != 0, name)

			if first == "Value" {
				alone.Pass(10 * milli)
			}
			assert.Equal(t, alone.TicksUntilDone(plain, 10*milli), r.TicksUntilDone(overtaken, 10*milli), name)
			assert.Equal(t, tween.Spring{Value: -5}, tween.Spring{Value: s.Value, Velocity: s.Velocity}, name)
			assert.Equal(t, co.ErrStopped, overtaken.Err(), name)
			r.Expect()
		}
	}
}

func TestAMotionWhoseSuccessorEndsInTheSamePlaceIsNotOvertaken(t *testing.T) {
	for first, earlier := range movers {
		for second, later := range movers {
			r, s := testkit.New(t), &tween.Spring{Value: 100}
			task := r.Play(r.After(earlier(s, 0, time.Second), "arrived"))
			r.Pass(100 * milli)
			r.Play(later(s, math.Copysign(0, -1), 100*milli))
			r.Pass(time.Minute)
			assert.NoError(t, task.Err(), "%s, then %s", first, second)
			r.Expect("arrived")
		}
	}
}

func TestWhatTheUserHasWrittenSinceTheLastFrameStands(t *testing.T) {
	for first, earlier := range movers {
		for _, stops := range []bool{false, true} {
			r, s := testkit.New(t), new(tween.Spring)
			task := r.Play(earlier(s, 100, time.Second))
			r.Pass(100 * milli)
			r.Post(func() {
				if s.Value = -40; stops {
					task.Stop()
				}
				r.Play(tween.To(&s.Value, 0, time.Second, nil))
			})
			r.Pass(100 * milli)
			r.Pass(250 * milli)
			assert.InDelta(t, -30, s.Value, 1e-9, first)
		}
	}
}

func TestAPointIsTwoVariables(t *testing.T) {
	lerp := func(a, b image.Point, t float64) image.Point { return a.Add(b.Sub(a).Mul(int(100 * t)).Div(100)) }
	end := image.Pt(100, 100)
	for name, walk := range map[string]func(*image.Point) wait.Instruction{
		"Move":  func(p *image.Point) wait.Instruction { return tween.Move(p, end, time.Second, nil) },
		"Along": func(p *image.Point) wait.Instruction { return tween.Along(p, nil, 100*math.Sqrt2, image.Point{}, end) },
		"Chase": func(p *image.Point) wait.Instruction {
			return tween.Chase(p, func() image.Point { return end }, time.Second, nil)
		},
		"Value": func(p *image.Point) wait.Instruction { return tween.Value(p, end, time.Second, nil, lerp) },
	} {
		r, p := testkit.New(t), new(image.Point)
		r.Play(r.After(walk(p), "arrived"))
		r.Pass(250 * milli)
		r.Play(tween.To(&p.Y, -5, 0, nil))
		r.Pass(250 * milli)
		assert.Equal(t, image.Pt(50, -5), *p, name)
		r.Pass(time.Second)
		assert.Equal(t, image.Pt(100, -5), *p, name)
		r.Expect("arrived")
	}
}

func TestAPanelThatSlidesBackInIsNotHidden(t *testing.T) {
	r, p := testkit.New(t), new(image.Point)
	r.Play(r.After(tween.Move(p, image.Pt(-300, 0), time.Second, nil), "hide"))
	r.Pass(100 * milli)
	r.Play(tween.Move(p, image.Pt(0, 0), time.Second, nil))
	r.Pass(time.Minute)
	r.Expect()
}

func TestAColourIsDistinctFromItsChannels(t *testing.T) {
	r, c := testkit.New(t), color.NRGBA{A: 255}
	r.Play(r.After(tween.Color(&c, color.NRGBA{R: 200, G: 200, A: 255}, time.Second, nil), "arrived"))
	r.Play(tween.To(&c.R, 7, 100*milli, nil))
	r.Pass(time.Second)
	assert.Equal(t, color.NRGBA{R: 200, G: 200, A: 255}, c)
	r.Expect("arrived")
}

func TestValuesOfAnyTypeHaveOneOwner(t *testing.T) {
	r, words := testkit.New(t), []string{"a"}
	to := func(d time.Duration, word string) wait.Instruction {
		return r.After(tween.Value(&words, []string{word}, d, nil, func(a, _ []string, _ float64) []string { return a }), word)
	}
	r.Play(to(3*time.Second, "b"))
	r.Play(to(2*time.Second, "c"))
	r.Play(to(time.Second, "c"))
	r.Pass(time.Minute)
	assert.Equal(t, []string{"c"}, words)
	r.Expect("c", "c")
}

func TestShakeAndSeekOwnNothing(t *testing.T) {
	r, p := testkit.New(t), new(struct{ X, Y float64 })
	r.Play(r.After(tween.To(&p.X, 100, time.Second, nil), "arrived"))
	r.Play(tween.Shake(p, 5, 100*milli, 1))
	tween.NewClip(ramp(&p.X)).Seek(0)
	r.Pass(time.Second)
	assert.Equal(t, 100.0, p.X)
	r.Expect("arrived")
}

func TestAnInterruptedWalkKeepsItsDistance(t *testing.T) {
	r, p, travelled := testkit.New(t), new(image.Point), 0.0
	walk := tween.Along(p, &travelled, 100, image.Pt(0, 0), image.Pt(1000, 0))
	r.Play(walk)
	r.Post(func() { r.Play(tween.Move(p, image.Pt(0, 50), 0, nil)) })
	r.Pass(time.Second)
	r.Pass(time.Second)
	assert.Equal(t, 100.0, travelled)

	r.Play(walk)
	r.Post(func() { travelled = 10; r.Play(walk) })
	r.Pass(time.Second)
	assert.Equal(t, image.Pt(10, 0), *p)
}

func TestASpeedOfZeroStopsAnEarlierMotion(t *testing.T) {
	r, x := testkit.New(t), 0.0
	r.Play(tween.Toward(&x, 100, 10))
	r.Pass(time.Second)
	r.Play(tween.Toward(&x, 100, 0))
	r.Pass(time.Minute)
	assert.Equal(t, 10.0, x)
}

func TestSchedulersDoNotShareOwners(t *testing.T) {
	a, b, x := testkit.New(t), testkit.New(t), 0.0
	a.Play(tween.To(&x, 100, time.Second, nil))
	b.Play(tween.To(&x, -5, 0, nil))
	a.Pass(time.Second)
	assert.Equal(t, 100.0, x)
}

func TestAPausedMotionLosesItsVariableToo(t *testing.T) {
	r, x := testkit.New(t), 0.0
	paused := r.Play(tween.To(&x, 100, time.Second, nil))
	paused.Pause()
	r.Frames(2)
	r.Play(tween.To(&x, -5, 0, nil))
	paused.Resume()
	r.Frames(90)
	assert.Equal(t, -5.0, x)
}

func TestAnEaseThatPanicsLeavesItsVariableFree(t *testing.T) {
	r, x := testkit.New(t), 0.0
	r.Play(wait.Loop(tween.FromTo(&x, 0, 100, time.Second, nil)))
	r.Play(tween.To(&x, -5, time.Hour, func(float64) float64 { panic("boom") }))
	assert.ErrorContains(t, r.Tick(0), "boom")
	r.Pass(1500 * milli)
	assert.Equal(t, 50.0, x)
}

func TestWhichDosAreDropped(t *testing.T) {
	seq := wait.Sequence
	for name, c := range map[string]struct {
		around func(fade, hide wait.Instruction) wait.Instruction
		hides  int
		err    error
	}{
		"nothing left": {func(fade, _ wait.Instruction) wait.Instruction { return seq(fade) }, 0, nil},
		"nested": {func(fade, hide wait.Instruction) wait.Instruction {
			return seq(wait.Named("n", wait.Try(nil, seq(fade, hide))), seq(hide, wait.UnlessSkipped(hide)))
		}, 0, co.ErrStopped},
		"a wait is left": {func(fade, hide wait.Instruction) wait.Instruction { return seq(fade, hide, wait.Frame(), hide) }, 2, nil},
		"a Lazy is left": {func(fade, hide wait.Instruction) wait.Instruction {
			return seq(fade, wait.Lazy(func() wait.Instruction { return hide }))
		}, 1, nil},
		"All":              {func(fade, hide wait.Instruction) wait.Instruction { return seq(wait.All(fade, seq()), hide) }, 0, co.ErrStopped},
		"All with a timer": {func(fade, hide wait.Instruction) wait.Instruction { return seq(wait.All(fade, wait.Frame()), hide) }, 1, nil},
		"Stagger":          {func(fade, hide wait.Instruction) wait.Instruction { return seq(tween.Stagger(milli, fade, fade), hide) }, 0, co.ErrStopped},
		"a race's winner":  {func(fade, hide wait.Instruction) wait.Instruction { return seq(wait.Race(fade, wait.Forever()), hide) }, 0, co.ErrStopped},
		"a race's loser": {func(fade, hide wait.Instruction) wait.Instruction {
			return seq(wait.Timeout(nil, 500*milli, fade), hide)
		}, 1, nil},
		"in a branch": {func(fade, hide wait.Instruction) wait.Instruction { return seq(wait.All(seq(fade, hide)), hide) }, 1, co.ErrStopped},
		"Repeat":      {func(fade, hide wait.Instruction) wait.Instruction { return seq(wait.Repeat(1, fade), hide) }, 1, nil},
		"a coroutine": {func(fade, hide wait.Instruction) wait.Instruction {
			return seq(wait.All(co.Call(func(await co.Await) { await(seq(fade, hide)) })), hide)
		}, 2, nil},
		"save.Run": {func(fade, hide wait.Instruction) wait.Instruction {
			return save.Run(new(save.Progress), seq(fade, hide))
		}, 1, nil},
	} {
		r, alpha := testkit.New(t), 1.0
		task := r.Play(c.around(tween.To(&alpha, 0, time.Second, nil), r.Say("hide")))
		r.Pass(100 * milli)
		r.Play(tween.To(&alpha, 1, 100*milli, nil))
		r.TicksUntilDone(task, 100*milli)
		assert.Len(t, r.Log, c.hides, name)
		assert.Equal(t, c.err, task.Err(), name)
	}
}

func TestAMotionIsOvertakenThroughOthers(t *testing.T) {
	for _, targets := range [][]float64{{0, 1}, {1, 0}} {
		r, alpha := testkit.New(t), 1.0
		r.Play(r.After(tween.To(&alpha, 0, time.Second, nil), "hide"))
		for _, to := range targets {
			r.Play(tween.To(&alpha, to, 100*milli, nil))
			r.Pass(200 * milli)
		}
		r.Pass(time.Second)
		r.Expect()
	}
}

func TestAPlayIsOvertakenByItsPlayhead(t *testing.T) {
	for name, c := range map[string]struct {
		interrupt func(r *testkit.Rig, c *tween.Clip)
		arrives   bool
	}{
		"Forward":             {func(r *testkit.Rig, c *tween.Clip) { r.Play(c.Forward()) }, true},
		"Seek":                {func(_ *testkit.Rig, c *tween.Clip) { c.Seek(0) }, true},
		"Backward":            {func(r *testkit.Rig, c *tween.Clip) { r.Play(c.Backward()) }, false},
		"back and forth":      {func(r *testkit.Rig, c *tween.Clip) { r.Play(c.Backward()); r.Play(c.Forward()) }, false},
		"an outer play":       {func(r *testkit.Rig, c *tween.Clip) { r.Play(tween.NewClip(tween.Nest(milli, c)).FromStart()) }, true},
		"an outer play, back": {func(r *testkit.Rig, c *tween.Clip) { r.Play(tween.NewClip(tween.Nest(milli, c)).Backward()) }, false},
	} {
		r, clip := testkit.New(t), tween.NewClip(tween.Lasts(time.Second))
		r.Play(r.After(clip.Forward(), "arrived"))
		r.Pass(100 * milli)
		c.interrupt(r, clip)
		r.Pass(time.Minute)
		assert.Equal(t, c.arrives, len(r.Log) == 1, name)
	}
}

func TestAnIdleLoopGivesWayToALaterMotionAndThenGoesOn(t *testing.T) {
	for name, pulse := range map[string]func(x *float64) wait.Instruction{
		"FromTo": func(x *float64) wait.Instruction { return tween.FromTo(x, 0, 100, 200*milli, nil) },
		"Yoyo":   func(x *float64) wait.Instruction { return tween.Yoyo(x, 100, 100*milli, nil) },
		"a clip in a branch": func(x *float64) wait.Instruction {
			return wait.All(tween.NewClip(tween.Keys("x", x).At(0, 0, nil).At(200*milli, 100, nil)).FromStart(), wait.Frame())
		},
	} {
		r, x := testkit.New(t), 0.0
		r.Play(wait.Loop(pulse(&x)))
		r.Pass(50 * milli)
		r.Play(tween.FromTo(&x, -100, 0, time.Second, nil))
		for step := range 20 {
			r.Pass(50 * milli)
			require.InDelta(t, -95+5*step, x, 1e-9, name)
		}
		r.Pass(150 * milli)
		r.Pass(50 * milli)
		assert.Greater(t, x, 20.0, name)
	}
}

func TestAnIdleLoopDoesNotRunAwayWhileItsVariableIsHeldOnItsTarget(t *testing.T) {
	for _, name := range []string{"Toward", "Spring.To"} {
		r, s := testkit.New(t), new(tween.Spring)
		r.Play(wait.Loop(wait.Sequence(tween.To(&s.Value, 0, 0, nil), movers[name](s, 100, 100*milli))))
		r.Play(tween.FromTo(&s.Value, 100, 100, time.Second, nil))
		r.Frames(59)
		assert.Equal(t, 100.0, s.Value, name)
	}
}

func TestAnIdleLoopLeavesAPlayheadToALaterPlay(t *testing.T) {
	r, x := testkit.New(t), 0.0
	c := tween.NewClip(ramp(&x), tween.Cue("start", func() { r.Note("start") }, 0))
	r.Play(wait.Loop(c.FromStart()))
	r.Pass(900 * milli)
	r.Play(c.Backward())
	r.Pass(400 * milli)
	assert.InDelta(t, 50, x, 1e-9)
	r.Expect("start")
	r.Pass(950 * milli)
	assert.InDelta(t, 25, x, 1e-9)
	r.Expect("start")
}

func TestALoopThatReactsTakesItsVariable(t *testing.T) {
	var pressed co.Signal
	for _, reaction := range []wait.Instruction{
		pressed.UntilFired(), wait.All(pressed.UntilFired()), co.Call(func(await co.Await) { await(wait.Seconds(0.1)) }),
	} {
		r, x := testkit.New(t), 0.0
		r.Play(wait.Loop(wait.Sequence(reaction, tween.To(&x, -5, 0, nil), wait.Forever())))
		r.Play(tween.To(&x, 100, time.Second, nil))
		pressed.Fire()
		r.Pass(time.Second)
		assert.Equal(t, -5.0, x)
	}
}

func TestQuickFlashesLeaveNoTrace(t *testing.T) {
	for _, stops := range []bool{false, true} {
		r, red, tilt := testkit.New(t), int8(-20), float32(0.1)
		for range 10 {
			if stops {
				r.StopAll()
			}
			r.Play(r.After(wait.All(tween.Yoyo(&red, 127, 100*milli, nil), tween.Yoyo(&tilt, 9, 100*milli, nil)), "over"))
			r.Frames(3)
		}
		r.Frames(20)
		assert.Equal(t, int8(-20), red)
		assert.Equal(t, float32(0.1), tilt)
		assert.Equal(t, stops, len(r.Log) == 1, "a Yoyo does not overtake one")
	}
}

func TestAStoppedYoyoHandsOnItsHomeOnlyUntilTweensMoveOrTheUserWrites(t *testing.T) {
	for want, between := range map[float64]func(*testkit.Rig, *float64){
		0:  func(*testkit.Rig, *float64) {},
		50: func(r *testkit.Rig, _ *float64) { r.Frames(1) },
		7:  func(_ *testkit.Rig, x *float64) { *x = 7 },
	} {
		r, x := testkit.New(t), 0.0
		flash := tween.Yoyo(&x, 100, time.Second, nil)
		r.Play(flash)
		r.Pass(500 * milli)
		r.StopAll()
		between(r, &x)
		r.Play(flash)
		r.Pass(time.Minute)
		assert.Equal(t, want, x)
	}
}

func TestAnEarlierMotionGoesOnBeneathAYoyo(t *testing.T) {
	all := map[string]func(*tween.Spring) wait.Instruction{
		"Follow": func(s *tween.Spring) wait.Instruction { s.Period = time.Second; return s.Follow(hundred) },
	}
	for name, move := range movers {
		all[name] = func(s *tween.Spring) wait.Instruction { return move(s, 100, time.Second) }
	}
	for name, earlier := range all {
		for _, half := range []time.Duration{100 * milli, 2 * time.Second} {
			r, s, alone := testkit.New(t), new(tween.Spring), new(tween.Spring)
			task := r.Play(r.After(earlier(s), "arrived"))
			r.Play(earlier(alone))
			r.Post(func() { r.Play(tween.Yoyo(&s.Value, -50, half, nil)) })
			r.Pass(100 * milli)
			r.Pass(half)
			assert.Equal(t, -50.0, s.Value, name)
			r.Pass(half)
			assert.InDelta(t, alone.Value, s.Value, 1e-9, name)
			r.Pass(time.Minute)
			assert.InDelta(t, 100, s.Value, 1e-9, name)
			assert.NoError(t, task.Err(), name)
		}
	}
}

func TestStopAllAndANewTweenFromAPostMoveAsBetweenTicks(t *testing.T) {
	play := func(posts bool) (x float64) {
		r := testkit.New(t)
		again := func() {
			r.StopAll()
			r.Play(tween.To(&x, 100, time.Second, nil))
		}
		again()
		for range 30 {
			if posts {
				r.Post(again)
			}
			if r.Frames(1); !posts {
				again()
			}
		}
		return x
	}
	assert.InDelta(t, 39.6, play(false), 0.05)
	assert.Equal(t, play(false), play(true))
}

func TestInterruptingAllocatesNoMoreThanStarting(t *testing.T) {
	r, x := testkit.New(t), 0.0
	there, back := tween.To(&x, 100, 50*milli, nil), tween.Yoyo(&x, -5, 20*milli, nil)
	both := func() {
		r.Play(there)
		r.Frames(1)
		r.Play(back)
		r.Frames(1)
	}
	for range 10 {
		both()
	}
	assert.Equal(t, 2, testkit.Allocations(both), "one for each task")
}

func TestALoopedSectionHasItsFirstFootstepInEveryTurn(t *testing.T) {
	for _, at := range []time.Duration{0, 200 * milli} {
		for _, intro := range []bool{false, true} {
			r, steps, marks := testkit.New(t), 0, 0
			c := tween.NewClip(tween.Cue("step", func() { steps++ }, at), tween.Cue("loop", func() { marks++ }, at), tween.Lasts(time.Second))
			turns := wait.Repeat(10, c.Section("loop", ""))
			if intro {
				turns = wait.Sequence(c.Section("", "loop"), turns)
			}
			r.TicksUntilDone(r.Play(turns), 100*milli)
			assert.Equal(t, 10, steps)
			assert.Equal(t, intro, marks == 1)
			assert.LessOrEqual(t, marks, 1)

			c.Seek(at)
			r.Play(c.Section("loop", ""))
			assert.Equal(t, 10, steps, "a Seek has left the playhead there")
		}
	}
}
