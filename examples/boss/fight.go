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

	hits co.Queue[int] // an Event would lose a hit that came during a pause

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
	await(wait.Race(co.Call(f.takeHits), co.Call(f.phases)))

	f.say("the boss falls")
	await(f.world.ScaleDuring(0.25, wait.Seconds(0.5))) // two seconds for the player
	f.say("the doors open")
}

func (f *fight) takeHits(await co.Await) {
	for f.health > 0 {
		var damage int
		await(f.hits.Pop(&damage))
		f.health -= damage
	}
}

func (f *fight) phases(await co.Await) {
	wounded := wait.Until(func() bool { return f.health <= enrageAt })
	await(wait.Race(wounded, wait.Loop(co.Call(f.stomp))))

	f.say("the boss is enraged")
	minions := f.world.NewGroup()
	defer minions.Close()
	minions.Start(co.Script(f.minion)).Named("minion")
	await(wait.Loop(wait.Sequence(wait.Seconds(1), co.Call(f.laser))))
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

// pauseMenu stops the world until dismissed is over, and animates meanwhile.
func (f *fight) pauseMenu(dismissed wait.Instruction) wait.Instruction {
	return f.world.PauseDuring(co.Call(func(await co.Await) {
		f.say("paused")
		await(wait.All(dismissed, tween.To(&f.menuFade, 1, 250*time.Millisecond, tween.OutCubic)))
		await(tween.To(&f.menuFade, 0, 250*time.Millisecond, tween.InCubic))
		f.say("resumed")
	}))
}
