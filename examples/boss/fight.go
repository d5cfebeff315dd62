package main

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

const (
	fullHealth = 100
	enrageAt   = 50
)

// A fight is a boss in an arena. Its whole behaviour is the scripts below: there is no state machine.
type fight struct {
	world *co.Group // slows down and pauses; menus are outside it
	say   func(string)

	hits co.Event[int]

	health    int
	doorsShut bool
	laserOn   bool
	menuFade  float64
}

// run is the fight from start to end. Wherever it is stopped, it leaves the arena as it found it.
func (f *fight) run(await co.Await) {
	f.health, f.doorsShut = fullHealth, true
	defer func() { f.doorsShut = false }()
	f.say("the doors slam shut")

	// Death interrupts whatever the boss is doing, and that cleans up before the next line runs.
	await(wait.Race(do(f.takeHits), do(f.phases)))

	f.say("the boss falls")
	await(do(f.slowMotion))
	f.say("the doors open")
}

func (f *fight) takeHits(await co.Await) {
	for f.health > 0 {
		var damage int
		await(f.hits.UntilFired(&damage))
		f.health -= damage
	}
}

func (f *fight) phases(await co.Await) {
	wounded := wait.Until(func() bool { return f.health <= enrageAt })
	await(wait.Race(wounded, wait.Loop(do(f.stomp))))

	f.say("the boss is enraged")
	minions := f.world.NewGroup()
	defer minions.Close()
	minions.Start(co.Script(f.minion)).Named("minion")
	await(wait.Loop(wait.Sequence(wait.Seconds(1), do(f.laser))))
}

func (f *fight) stomp(await co.Await) {
	await(wait.Seconds(2))
	f.say("stomp")
}

func (f *fight) laser(await co.Await) {
	f.laserOn = true
	f.say("laser on")
	defer func() {
		f.laserOn = false
		f.say("laser off")
	}()
	await(wait.Seconds(2))
}

func (f *fight) minion(await co.Await) {
	f.say("a minion appears")
	defer f.say("the minion flees")
	await(wait.Forever())
}

func (f *fight) slowMotion(await co.Await) {
	f.world.SetScale(0.25)
	defer f.world.SetScale(1)
	await(wait.Seconds(0.5)) // two seconds for the player
}

// pauseMenu stops the world until dismissed is over, and animates meanwhile.
func (f *fight) pauseMenu(dismissed wait.Instruction) co.Routine {
	return co.Script(func(await co.Await) {
		f.world.Pause()
		defer f.world.Resume()
		f.say("paused")
		await(wait.All(dismissed, tween.To(&f.menuFade, 1, 250*time.Millisecond, tween.OutCubic)))
		await(tween.To(&f.menuFade, 0, 250*time.Millisecond, tween.InCubic))
		f.say("resumed")
	})
}

func do(script func(co.Await)) wait.Instruction { return wait.For(co.Script(script)) }
