package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type Camera struct {
	X, Y   tween.Spring
	Tremor Vec
}

func (c *Camera) follow(hero *Vec) wait.Instruction {
	c.X.Period, c.Y.Period = 600*time.Millisecond, 600*time.Millisecond
	return wait.All(c.X.Follow(func() float64 { return hero.X }), c.Y.Follow(func() float64 { return hero.Y }))
}

func (c *Camera) shake(seed int) wait.Instruction {
	return tween.Shake(&c.Tremor, 8, 300*time.Millisecond, seed)
}

func (c *Camera) Centre() Vec { return Vec{c.X.Value + c.Tremor.X, c.Y.Value + c.Tremor.Y} }

func TestTheCameraTrailsTheHeroAndComesToRestOnHim(t *testing.T) {
	h := cotest.New(t)
	var c Camera
	var hero Vec
	h.Play(c.follow(&hero))
	h.Play(tween.Move(&hero, Vec{200, 100}, 2*time.Second, nil))
	h.Advance(time.Second)
	assert.InDelta(t, hero.X-19.1, c.Centre().X, 0.1, "it trails by 2 × speed ÷ ω")

	h.Play(c.shake(1))
	h.Frames(3)
	assert.NotZero(t, c.Tremor)
	h.Advance(4 * time.Second)
	assert.InDelta(t, 200, c.Centre().X, 1e-6)
	assert.InDelta(t, 100, c.Centre().Y, 1e-6)
}
