package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newFight(h *cotest.Harness) *fight { return &fight{world: h.NewGroup(), say: func(string) {}} }

func TestThePauseMenuFreezesTheLaserMidway(t *testing.T) {
	h := cotest.New(t)
	f := newFight(h)
	f.world.Play(co.Call(f.run))
	f.hits.Push(fullHealth - enrageAt)
	h.Advance(2 * time.Second)

	var unpause co.Signal
	h.Play(f.pauseMenu(unpause.UntilFired()))
	f.hits.Push(1)
	h.Advance(time.Hour)
	assert.True(t, f.laserOn)
	assert.Equal(t, 1.0, f.menuFade)

	unpause.Fire()
	h.Advance(1500 * time.Millisecond)
	assert.False(t, f.laserOn)
	assert.Equal(t, enrageAt-1, f.health, "a hit during the pause is not lost")
}

func TestTheArenaIsCleanWhereverTheFightIsStopped(t *testing.T) {
	var f *fight
	var arena *cotest.Harness
	cotest.StopEverywhere(t, time.Minute, func() co.Routine {
		arena = cotest.New(t)
		f = newFight(arena)
		return co.Script(func(await co.Await) { await(wait.Race(co.Call(f.run), hero(f))) })
	}, func() {
		assert.False(t, f.doorsShut)
		assert.False(t, f.laserOn)
		assert.Zero(t, f.world.Len(), "minions")
		before := f.world.Now()
		arena.Advance(time.Second)
		assert.Equal(t, time.Second, f.world.Now()-before, "the slow motion is over")
	})
}

func Example() {
	main()
	// Output:
	// 00.00s (world 0.00s) the doors slam shut
	// 02.00s (world 2.00s) stomp
	// 04.00s (world 4.00s) stomp
	// 04.50s (world 4.50s) the boss is enraged
	// 04.50s (world 4.50s) a minion appears
	// 05.50s (world 5.50s) laser on
	// 06.50s (world 6.50s) paused
	// 09.75s (world 6.50s) resumed
	// 10.75s (world 7.50s) laser off
	// 11.75s (world 8.50s) laser on
	// 12.25s (world 9.00s) laser off
	// 12.25s (world 9.00s) the minion flees
	// 12.25s (world 9.00s) the boss falls
	// 14.25s (world 9.50s) the doors open
}
