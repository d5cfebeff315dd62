package tween_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func ramp(x *float64) tween.Keyed[float64] {
	return tween.Keys("x", x).At(0, 0, nil).At(time.Second, 100, nil)
}

func TestAClipIsAFunctionOfItsPlayhead(t *testing.T) {
	x, sprite, idle, ink := -1.0, 0, 7, color.NRGBA{}
	c := tween.NewClip(
		tween.Keys("x", &x).At(3*time.Second, 0, tween.InQuad).At(time.Second, 10, nil).At(2*time.Second, 20, nil).At(2*time.Second, 100, nil),
		tween.Keys("sprite", &sprite).At(0, 1, nil).At(2*time.Second, 2, tween.Hold),
		tween.Keys("idle", &idle),
		tween.ColorKeys("ink", &ink).At(0, color.NRGBA{}, nil).At(4*time.Second, color.NRGBA{R: 200, A: 200}, nil),
	)
	assert.Equal(t, -1.0, x, "building writes nothing")
	for at, want := range map[time.Duration][2]float64{
		-1: {10, 1}, 1500 * milli: {15, 1}, 1999 * milli: {19.99, 1}, 2000 * milli: {100, 2}, 2500 * milli: {75, 2}, time.Hour: {0, 2},
	} {
		c.Seek(at)
		assert.InDeltaSlice(t, want[:], []float64{x, float64(sprite)}, 1e-9, at)
		assert.Equal(t, min(max(at, 0), 4*time.Second), c.Now())
	}
	c.Seek(time.Second)
	assert.Equal(t, color.NRGBA{R: 200, A: 50}, ink)
	assert.Equal(t, 7, idle)
}

func TestAHalfOpenClipClosesTheWayItCame(t *testing.T) {
	r := testkit.New(t)
	var first, second float64
	c := tween.NewClip(ramp(&first), tween.Nest(500*milli, tween.NewClip(ramp(&second))))
	opening := r.Play(r.After(c.Forward(), "opened"))
	r.Pass(time.Second)
	r.Play(r.After(c.Backward(), "closed"))
	r.Pass(250 * milli)
	assert.Equal(t, []float64{75, 25}, []float64{first, second})
	r.Pass(250 * milli)
	assert.True(t, opening.Done())
	assert.Equal(t, []float64{50, 0}, []float64{first, second}, "and it has written nothing more")
	r.Pass(500 * milli)
	r.Expect("closed")
	assert.ErrorIs(t, opening.Err(), co.ErrStopped)
}

func TestCuesAreCalledOnceAtTheirInstants(t *testing.T) {
	r, x := testkit.New(t), 0.0
	cue := func(name string, at ...time.Duration) tween.Track {
		return tween.Cue(name, func() { r.Note(name, r.Now(), x) }, at...)
	}
	c := tween.NewClip(cue("b", 250*milli, 0), ramp(&x), cue("a", 250*milli, time.Second))
	r.Play(c.FromStart())
	r.Pass(10 * time.Second)
	r.Expect("b 0s 0", "b 250ms 25", "a 250ms 25", "a 1s 100")

	r.Play(c.Backward())
	r.Pass(10 * time.Second)
	c.Seek(250 * milli)
	r.Expect()
	r.Play(c.Forward())
	r.Pass(10 * time.Second)
	r.Expect("a 20.75s 100")
}

func TestNoInterruptionLosesOrRepeatsACue(t *testing.T) {
	for _, interrupt := range []func(wait.Instruction) wait.Instruction{
		func(step wait.Instruction) wait.Instruction { return wait.Timeout(nil, 250*milli, step) },
		func(step wait.Instruction) wait.Instruction { return wait.Race(wait.Duration(250*milli), step) },
	} {
		r := testkit.New(t)
		c := tween.NewClip(tween.Cue("a", func() { r.Note("a") }, 250*milli, 500*milli), tween.Cue("b", func() { r.Note("b") }, 250*milli))
		r.Play(wait.Repeat(6, interrupt(c.Forward())))
		r.Pass(time.Minute)
		r.Expect("a", "b", "a")
	}
}

func TestBlendFadesInFromWhereThingsAre(t *testing.T) {
	r, x := testkit.New(t), 1000.0
	r.Play(tween.NewClip(ramp(&x)).Blend(400 * milli))
	assert.Equal(t, 1000.0, x)
	r.Pass(200 * milli)
	assert.Equal(t, 510.0, x)
	r.Pass(300 * milli)
	assert.Equal(t, 50.0, x)
}

func TestALoopOfAnEmptyClipDoesNotRunAway(t *testing.T) {
	r := testkit.New(t)
	r.Play(wait.Loop(r.After(tween.NewClip().FromStart(), "turn")))
	r.Frames(2)
	r.Expect("turn", "turn")
}
