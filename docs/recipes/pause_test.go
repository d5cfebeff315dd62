package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
)

func hitStop(world *co.Group) {
	world.Play(world.ScaleDuring(0, wait.Unscaled(wait.Duration(80*time.Millisecond))))
}

func openPauseMenu(ui, world *co.Group, closed *co.Signal) {
	ui.Play(world.PauseDuring(closed.UntilFired()))
}

func TestHitStopsOverlap(t *testing.T) {
	h := cotest.New(t)
	world := h.NewGroup()
	hitStop(world)
	h.Advance(50 * time.Millisecond)
	hitStop(world)
	h.Advance(950 * time.Millisecond)
	assert.Equal(t, 870*time.Millisecond, world.Now())
}

func TestTheWorldStaysPausedUntilTheLastMenuCloses(t *testing.T) {
	h := cotest.New(t)
	ui, world := h.NewGroup(), h.NewGroup()
	var menuClosed, mapClosed co.Signal
	hitStop(world)
	openPauseMenu(ui, world, &menuClosed)
	openPauseMenu(ui, world, &mapClosed)
	h.Advance(time.Second)
	menuClosed.Fire()
	h.Advance(time.Second)
	assert.Zero(t, world.Now())

	mapClosed.Fire()
	h.Advance(time.Second)
	assert.Equal(t, 920*time.Millisecond, world.Now(), "the hit-stop had waited too")
}
