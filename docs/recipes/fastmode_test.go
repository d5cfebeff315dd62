package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
)

// world is pace.NewGroup(), and fast mode is pace.SetScale(4).
func hitStopAtPace(pace, world *co.Group) {
	pace.Play(world.ScaleDuring(0, wait.Duration(200*time.Millisecond)))
}

func TestAHitStopObeysFastMode(t *testing.T) {
	for scale, frames := range map[float64]int{1: 12, 4: 3} {
		h := cotest.New(t)
		pace := h.NewGroup()
		world := pace.NewGroup()
		pace.SetScale(scale)
		hitStopAtPace(pace, world)
		h.Frames(frames)
		assert.Zero(t, world.Now())
		h.Frames(1)
		assert.InDelta(t, scale/60, world.Now().Seconds(), 1e-6)
	}
}
