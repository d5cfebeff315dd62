package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
)

func hitStop(ui, world *co.Group) {
	ui.Play(world.PauseDuring(wait.Duration(80 * time.Millisecond)))
}

func openPauseMenu(ui, world *co.Group, closed *co.Signal) {
	ui.Play(world.PauseDuring(closed.UntilFired()))
}

func TestHitStopsOverlap(t *testing.T) {
	h := cotest.New(t)
	ui, world := h.NewGroup(), h.NewGroup()
	hitStop(ui, world)
	h.Advance(50 * time.Millisecond)
	hitStop(ui, world)
	h.Advance(950 * time.Millisecond)
	assert.Equal(t, 870*time.Millisecond, world.Now())
}

func TestABulletThatMovesInEachFrameStandsStillInAHitStop(t *testing.T) {
	h := cotest.New(t)
	ui, world := h.NewGroup(), h.NewGroup()
	moves := 0
	world.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { moves++ }))))
	world.Play(wait.Do(func() { hitStop(ui, world) }))
	h.Frames(4)
	assert.Zero(t, moves)
	h.Frames(2)
	assert.Equal(t, 2, moves)
}

func TestAHitStopObeysTheFastModeOfAGroupAroundTheWorld(t *testing.T) {
	h := cotest.New(t)
	pace := h.NewGroup()
	world := pace.NewGroup()
	pace.SetScale(4)
	hitStop(pace, world)
	h.Advance(100 * time.Millisecond)
	assert.Equal(t, 320*time.Millisecond, world.Now())
}

func TestTheWorldStaysPausedUntilTheLastMenuCloses(t *testing.T) {
	h := cotest.New(t)
	ui, world := h.NewGroup(), h.NewGroup()
	var menuClosed, mapClosed co.Signal
	hitStop(ui, world)
	openPauseMenu(ui, world, &menuClosed)
	openPauseMenu(ui, world, &mapClosed)
	h.Advance(time.Second)
	menuClosed.Fire()
	h.Advance(time.Second)
	assert.Zero(t, world.Now())

	mapClosed.Fire()
	h.Advance(time.Second)
	assert.Equal(t, time.Second, world.Now())
}
