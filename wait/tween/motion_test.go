package tween_test

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

const milli = time.Millisecond

type vec struct{ X, Y float64 }

// motions each move p, and take a few seconds.
var motions = map[string]func(p *vec) wait.Instruction{
	"Move":   func(p *vec) wait.Instruction { return tween.Move(p, vec{30, -7}, 2500*milli, tween.OutBack) },
	"Toward": func(p *vec) wait.Instruction { return tween.Toward(&p.X, -100, 33) },
	"Along": func(p *vec) wait.Instruction {
		return tween.Along(p, nil, 7, vec{0, 0}, vec{3, 4}, vec{3, 4}, vec{-9, 9})
	},
	"Turn": func(p *vec) wait.Instruction { return tween.Turn(&p.X, 200, 360, 2500*milli, tween.OutBack) },
	"Chase": func(p *vec) wait.Instruction {
		return tween.Chase(p, func() vec { return vec{30, -7} }, 2500*milli, tween.InQuad)
	},
	"Yoyo":  func(p *vec) wait.Instruction { return tween.Yoyo(&p.Y, 5, 1700*milli, tween.InQuad) },
	"Shake": func(p *vec) wait.Instruction { return tween.Shake(p, 9, 3300*milli, 4) },
	"Spring": func(p *vec) wait.Instruction {
		s := &tween.Spring{Period: time.Second, Bounce: 0.7, Velocity: 3}
		return wait.Sequence(wait.Race(s.To(10), wait.Loop(wait.Sequence(wait.EndOfTick(), wait.Do(func() { *p = vec{s.Value, s.Velocity} })))),
			wait.Do(func() { *p = vec{s.Value, s.Velocity} }))
	},
	"Clip": func(p *vec) wait.Instruction {
		return tween.NewClip(tween.Keys("x", &p.X).At(0, 1, nil).At(2700*milli, 9, tween.OutCubic), tween.Cue("c", func() { p.Y++ }, 1500*milli)).FromStart()
	},
}

func TestEachMotionHasTheSameValuesAtAnyFrameRate(t *testing.T) {
	eachSecond := func(motion func(*vec) wait.Instruction, rate int) (values []vec) {
		r, p := testkit.New(t), new(vec)
		task := r.Play(wait.Sequence(wait.Duration(130*milli), motion(p)))
		assert.Zero(t, testkit.Goroutines())
		for !task.Done() {
			for range rate {
				r.Pass(time.Second / time.Duration(rate))
			}
			values = append(values, *p)
		}
		return values
	}
	for name, motion := range motions {
		want := eachSecond(motion, 1)
		assert.Greater(t, len(want), 2, name)
		for _, rate := range []int{2, 7, 30, 60, 144, 997, 1000} {
			assert.Equal(t, want, eachSecond(motion, rate), "%s at %d", name, rate)
		}
	}
}

func TestTurnAndChasePrintTheirArguments(t *testing.T) {
	assert.Equal(t, "tween.Turn(200, 360, 2.5s, OutBack)", motions["Turn"](new(vec)).String())
	assert.Regexp(t, `^tween.Chase\(tween_test\..+, 2.5s, InQuad\)$`, motions["Chase"](new(vec)).String())
}

func TestEachMotionKeepsToItsGroupsClock(t *testing.T) {
	for name, motion := range motions {
		r := testkit.New(t)
		var plain, slow, skipped vec
		r.Play(motion(&plain))
		r.Pass(time.Second)
		afterASecond := plain

		g := r.NewGroup()
		g.SetScale(0.5)
		g.Play(motion(&slow))
		r.Pass(time.Second)
		g.Pause()
		r.Pass(time.Hour)
		g.Resume()
		r.Pass(time.Second)
		assert.Equal(t, afterASecond, slow, name)

		r.Play(motion(&skipped)).Skip(time.Hour)
		assert.Equal(t, plain, skipped, name)
	}
}

func TestTowardAndAlongEndAtDistanceOverSpeed(t *testing.T) {
	r := testkit.New(t)
	x, p := 10, image.Pt(9, 9)
	assert.Equal(t, 250, r.TicksUntilDone(r.Play(tween.Toward(&x, -15, 100)), milli))
	assert.Equal(t, 150, r.TicksUntilDone(r.Play(tween.Along(&p, nil, 100, image.Pt(0, 0), image.Pt(3, 4), image.Pt(3, 14))), milli))
	assert.Equal(t, []int{-15, 3, 14}, []int{x, p.X, p.Y})

	assert.True(t, r.Play(tween.Toward(&x, -15, 0)).Done(), "no distance takes no time")
	assert.True(t, r.Play(tween.Along(&p, nil, 0, image.Pt(1, 1), image.Pt(1, 1))).Done())
	assert.Equal(t, image.Pt(1, 1), p)
	stuck := r.Play(tween.Toward(&x, 0, 0))
	r.Pass(1000 * time.Hour)
	assert.False(t, stuck.Done())
	assert.Equal(t, -15, x)
}

func TestAnInterruptedWalkGoesOn(t *testing.T) {
	r := testkit.New(t)
	var p vec
	var travelled float64
	walk := tween.Along(&p, &travelled, 10, vec{0, 0}, vec{0, 0}, vec{10, 0}, vec{10, 0}, vec{10, 10})
	r.Play(wait.Repeat(3, wait.Sequence(wait.Timeout(nil, 500*milli, walk), wait.Seconds(1))))
	r.Pass(time.Minute)
	assert.Equal(t, []float64{15, 10, 5}, []float64{travelled, p.X, p.Y})
	assert.Equal(t, 5, r.TicksUntilDone(r.Play(walk), 100*milli))
	assert.Equal(t, vec{10, 10}, p)
}

func TestAYoyoRetracesItsCurve(t *testing.T) {
	r, x := testkit.New(t), 0.1
	var values []float64
	r.Play(tween.Yoyo(&x, 7, time.Second, tween.OutBack))
	for range 21 {
		values = append(values, x)
		r.Pass(100 * milli)
	}
	assert.Equal(t, 7.0, values[10])
	for i := range 10 {
		assert.Equal(t, values[i], values[20-i])
	}
}

func TestShakesLeaveNothingBehind(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := testkit.New(t)
		var wide vec
		var narrow struct{ X, Y float32 }
		var whole image.Point
		reach, moved := 0.0, false
		for range rapid.IntRange(1, 5).Draw(rt, "shakes") {
			size, seed := rapid.Float64Range(0.1, 300).Draw(rt, "size"), rapid.Int().Draw(rt, "seed")
			task := r.Play(wait.All(tween.Shake(&wide, size, time.Second, seed), tween.Shake(&narrow, size, time.Second, seed),
				tween.Shake(&whole, size, time.Second, seed)))
			reach += size
			for range rapid.IntRange(1, 30).Draw(rt, "frames") {
				r.Frames(1)
				require.LessOrEqual(rt, math.Hypot(wide.X, wide.Y), reach)
				moved = moved || wide != vec{}
			}
			if rapid.Bool().Draw(rt, "stop") {
				task.Stop()
			}
		}
		r.Frames(60)
		require.True(rt, moved)
		require.Zero(rt, wide)
		require.Zero(rt, narrow)
		require.Zero(rt, whole)
	})
}

// integrate moves a spring by the Runge-Kutta method, in very small steps.
func integrate(s tween.Spring, target func(t float64) float64, seconds float64) (x, v float64) {
	omega, zeta := 2*math.Pi/s.Period.Seconds(), 1-s.Bounce
	if s.Bounce < 0 {
		zeta = 1 / (1 + s.Bounce)
	}
	pull := func(t, x, v float64) float64 { return -omega*omega*(x-target(t)) - 2*zeta*omega*v }
	const steps = 5000
	x, v = s.Value, s.Velocity
	h := seconds / steps
	for i := range steps {
		t := float64(i) * h
		a1 := pull(t, x, v)
		a2 := pull(t+h/2, x+h/2*v, v+h/2*a1)
		a3 := pull(t+h/2, x+h/2*(v+h/2*a1), v+h/2*a2)
		a4 := pull(t+h, x+h*(v+h/2*a2), v+h*a3)
		x, v = x+h*(v+h/6*(a1+a2+a3)), v+h/6*(a1+2*a2+2*a3+a4)
	}
	return x, v
}

func TestASpringMatchesANumericIntegrationInOneLongFrame(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		start := tween.Spring{
			Value: rapid.Float64Range(-100, 0).Draw(rt, "value"), Velocity: rapid.Float64Range(-500, 500).Draw(rt, "velocity"),
			Period: time.Duration(rapid.IntRange(400, 3000).Draw(rt, "period")) * milli, Bounce: rapid.Float64Range(-0.95, 0.95).Draw(rt, "bounce"),
		}
		r, sent, following := testkit.New(t), start, start
		target := func(t float64) float64 { return 50 + 80*t }
		r.Play(sent.To(50))
		r.Play(following.Follow(func() float64 { return target(r.Now().Seconds()) }))
		r.Pass(300 * milli)

		x, v := integrate(start, func(float64) float64 { return 50 }, 0.3)
		require.InDeltaSlice(rt, []float64{x, v}, []float64{sent.Value, sent.Velocity}, 1e-6)
		x, v = integrate(start, target, 0.3)
		require.InDeltaSlice(rt, []float64{x, v}, []float64{following.Value, following.Velocity}, 1e-6)
	})
}

func TestASpringThatCreepsNeverOvershootsAndEndsOnItsTarget(t *testing.T) {
	ticks := 0
	for _, bounce := range []float64{0, -1e-12, -0.5, -0.99} {
		r, s := testkit.New(t), &tween.Spring{Period: 100 * milli, Bounce: bounce}
		task, took := r.Play(s.To(100)), 0
		for ; !task.Done(); took++ {
			was := s.Value
			r.Frames(1)
			require.True(t, was < s.Value && s.Value <= 100, "from %v to %v", was, s.Value)
		}
		assert.Equal(t, []float64{100, 0}, []float64{s.Value, s.Velocity})
		assert.GreaterOrEqual(t, took, ticks)
		ticks = took
	}
	assert.InDelta(t, 60*math.Log(1000)*2*100/(20*math.Pi), ticks, 2, "a heavy damper's time constant is 2ζ ÷ ω")
}

func TestAMovingSpringSentToWhereItIsStillSettles(t *testing.T) {
	r, s := testkit.New(t), &tween.Spring{Value: 5, Velocity: 100, Period: time.Second}
	task := r.Play(s.To(5))
	r.Frames(5)
	assert.Greater(t, s.Value, 6.0)
	assert.Greater(t, r.TicksUntilDone(task, time.Second/60), 30)
	assert.Equal(t, []float64{5, 0}, []float64{s.Value, s.Velocity})
	assert.True(t, r.Play(s.To(5)).Done())
}

func TestANewPlayOfASpringTakesOver(t *testing.T) {
	r, s := testkit.New(t), &tween.Spring{Period: time.Second}
	first := r.Play(s.To(100))
	r.Frames(10)
	r.Play(s.Follow(func() float64 { return 7 }))
	r.Frames(10)
	r.Play(s.To(-3))
	assert.False(t, first.Done())
	r.Pass(time.Minute)
	assert.Equal(t, -3.0, s.Value)

	s.Period = 0
	assert.True(t, r.Play(s.To(9)).Done())
	assert.Equal(t, 9.0, s.Value)
}

func TestMisuseOfAMotionPanicsAtTheCall(t *testing.T) {
	x, p := 0.0, vec{}
	for call, misuse := range map[string]func(){
		"tween.Move":          func() { tween.Move(&p, vec{X: math.NaN()}, 1, nil) },
		"tween.Toward":        func() { tween.Toward(&x, 1, -1) },
		"tween.Along":         func() { tween.Along(&p, nil, 1) },
		"tween.Shake":         func() { tween.Shake(&p, -1, 1, 0) },
		"tween.Spring.To":     func() { (&tween.Spring{Bounce: 1}).To(0) },
		"tween.Spring.Follow": func() { new(tween.Spring).Follow(nil) },
		"tween.Keys":          func() { tween.Keys[int]("x", nil) },
		"tween.Keyed.At":      func() { tween.Keys("x", &x).At(-1, 0, nil) },
		"tween.Cue":           func() { tween.Cue("c", nil) },
		"tween.Turn":          func() { tween.Turn(&x, 1, 0, 1, nil) },
		"tween.AngleKeys":     func() { tween.AngleKeys("x", &x, math.Inf(1)) },
		"tween.Chase":         func() { tween.Chase(&p, nil, 1, nil) },
		"tween.Curve":         func() { tween.Curve(p, vec{X: math.NaN()}) },
		"tween.Lasts":         func() { tween.Lasts(-1) },
		"tween.Nest":          func() { tween.Nest(0, nil) },
		"tween.NewClip":       func() { tween.NewClip(nil) },
	} {
		func() {
			defer func() { assert.Contains(t, recover(), call+":") }()
			misuse()
		}()
	}
}
