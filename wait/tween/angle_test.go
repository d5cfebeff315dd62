package tween_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// eachQuarter returns *p as step begins, and after each quarter of a second.
func eachQuarter[T any](t *testing.T, p *T, step wait.Instruction) []T {
	r := testkit.New(t)
	task := r.Play(step)
	values := []T{*p}
	for !task.Done() {
		r.Pass(250 * milli)
		values = append(values, *p)
	}
	return values
}

func turning[T tween.Number](t *testing.T, from, to, full T) []T {
	return eachQuarter(t, &from, tween.Turn(&from, to, full, time.Second, nil))
}

func TestTurnGoesTheShortWayAndEndsExactly(t *testing.T) {
	assert.Equal(t, []float64{350, 355, 360, 365, 10}, turning(t, 350.0, 10, 360))
	assert.Equal(t, []int{10, 5, 0, -5, 350}, turning(t, 10, 350, 360))
	assert.Equal(t, []int{0, 10, 20, 30, -680}, turning(t, 0, -680, 360))
	assert.Equal(t, []int{5, 5, 5, 5, 725}, turning(t, 5, 725, 360))
	assert.Equal(t, []uint16{10, 5, 0, 355, 350}, turning[uint16](t, 10, 350, 360), "an unsigned angle wraps")
	assert.Equal(t, []int8{110, 120, 10, 20, 30}, turning[int8](t, 110, 30, 120))
}

func TestTurnGoesUpwardOnATie(t *testing.T) {
	assert.Equal(t, []int{0, 45, 90, 135, -180}, turning(t, 0, -180, 360))
	assert.Equal(t, []float64{0.5, 0.625, 0.75, 0.875, 0}, turning(t, 0.5, 0, 1))
	assert.Positive(t, turning(t, 0, -math.Pi, 2*math.Pi)[1])
	assert.Positive(t, turning[float32](t, 0, -math.Pi, 2*math.Pi)[1])
}

func TestAngleKeysArePlainNumbersThatBlendTheShortWay(t *testing.T) {
	angle := 350.0
	still := tween.NewClip(tween.AngleKeys("angle", &angle, 360).At(0, 10, nil))
	assert.Equal(t, []float64{350, 355, 360, 365, 10}, eachQuarter(t, &angle, still.Blend(time.Second)))

	spin := tween.NewClip(tween.AngleKeys("angle", &angle, 360).At(0, 0, nil).At(time.Second, 720, nil))
	assert.Equal(t, []float64{0, 180, 360, 540, 720}, eachQuarter(t, &angle, spin.FromStart()))
	angle = 340
	assert.Equal(t, []float64{340, 390, 530, 760, 720}, eachQuarter(t, &angle, spin.Blend(time.Second)), "the way does not flip as the track spins")
}

func TestOppositeAnglesTieHoweverTheyAreRounded(t *testing.T) {
	for sixteenths := -40.0; sixteenths <= 40; sixteenths++ {
		for _, half := range []float64{-8, 8} {
			from, to := sixteenths*math.Pi/8, (sixteenths+half)*math.Pi/8
			assert.Greater(t, turning(t, from, to, 2*math.Pi)[1], from)
			assert.Greater(t, turning(t, float32(from), float32(to), 2*math.Pi)[1], float32(from))
		}
	}
	assert.Negative(t, turning[float32](t, 0, 180.001, 360)[1], "that is no tie")
}

func TestABlendKeepsItsWayRoundFromOneNestedClipToTheNext(t *testing.T) {
	var angle float64
	spin := func(from, to float64, d time.Duration) *tween.Clip {
		return tween.NewClip(tween.AngleKeys("angle", &angle, 360).At(0, from, nil).At(d, to, nil))
	}
	angle = -40
	whole := eachQuarter(t, &angle, spin(0, 640, time.Second).Blend(time.Second))
	for _, join := range []float64{320, -40, 680} { // all one direction
		angle = -40
		halves := tween.NewClip(tween.Nest(0, spin(0, 320, 500*milli)), tween.Nest(500*milli, spin(join, join+320, 500*milli)))
		assert.InDeltaSlice(t, whole[:4], eachQuarter(t, &angle, halves.Blend(time.Second))[:4], 1e-9, "joined at %v", join)
	}
}
