package co_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestPausesStack(t *testing.T) {
	r := testkit.New(t)
	world := r.NewGroup()
	r.Play(world.PauseDuring(wait.Duration(100 * ms))) // a hit-stop
	menu := r.Play(world.PauseDuring(wait.Forever()))
	r.Pass(time.Second)
	assert.Zero(t, world.Now())
	assert.False(t, world.Paused(), "that is its own setting")

	world.Pause()
	menu.Stop()
	r.Pass(time.Second)
	assert.Zero(t, world.Now())
	world.Resume()
	r.Pass(time.Second)
	assert.Equal(t, time.Second, world.Now())
}

func TestFactorsStackAndEndAtTheirInstants(t *testing.T) {
	r := testkit.New(t)
	world := r.NewGroup()
	world.SetScale(2)
	r.Play(world.ScaleDuring(0.5, wait.Seconds(2)))
	r.Play(wait.Try(nil, world.ScaleDuring(0.25, wait.Sequence(wait.Seconds(1), wait.Fail(errBoom)))))
	r.Pass(3 * time.Second)
	assert.Equal(t, 250*ms+time.Second+2*time.Second, world.Now())
	assert.Equal(t, 2.0, world.Scale())
}

func TestAHitStopFromInside(t *testing.T) {
	r := testkit.New(t)
	world := r.NewGroup()
	world.NewGroup().Play(wait.Try(nil, world.PauseDuring(wait.Frame())))
	assert.ErrorContains(t, r.Tick(0), "ScaleDuring(0, wait.Unscaled(step))")

	world.Play(world.ScaleDuring(0, wait.Unscaled(wait.Duration(100*ms))))
	r.Pass(time.Second)
	assert.Equal(t, 900*ms, world.Now())
}

func TestABadFactorPanics(t *testing.T) {
	r := testkit.New(t)
	for _, factor := range []float64{-1, math.NaN(), math.Inf(1)} {
		assert.Panics(t, func() { r.ScaleDuring(factor, wait.Frame()) })
	}
}
