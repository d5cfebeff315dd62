package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type Vec struct{ X, Y float64 }

type Guard struct {
	Pos   Vec
	Noise co.Signal
}

func (g *Guard) patrol(await co.Await, path ...Vec) {
	const arrived = 0
	var travelled float64
	for {
		var why int
		await(wait.Select(&why, tween.Along(&g.Pos, &travelled, 100, path...), g.Noise.UntilFired()))
		if why == arrived {
			return
		}
		await(wait.Seconds(2)) // listen
	}
}

func TestAWalkGoesOnFromWhereItWasInterrupted(t *testing.T) {
	h := cotest.New(t)
	var g Guard
	h.Play(co.Call(func(await co.Await) { g.patrol(await, Vec{0, 0}, Vec{100, 0}, Vec{100, 100}) }))
	h.Advance(1500 * time.Millisecond)
	g.Noise.Fire()
	h.Advance(2 * time.Second)
	assert.Equal(t, Vec{100, 50}, g.Pos)

	h.Finish(500 * time.Millisecond)
	assert.Equal(t, Vec{100, 100}, g.Pos)
}
