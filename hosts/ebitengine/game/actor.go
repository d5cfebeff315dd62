package game

import (
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
)

// A kind is what the programmer decides about an actor. The artist keys how fast it moves, and when and how far it strikes.
type kind struct {
	rig            *anim.Rig
	radius         float64 // of its body
	health, damage int
	haste          float64 // the fraction by which it is faster than its rig says
	attackFrom     float64 // how near to the hero a foe comes before it attacks
}

var (
	slime = kind{rig: SlimeRig, radius: 7, health: 2, damage: 1, attackFrom: 36}
	bat   = kind{rig: BatRig, radius: 5, health: 1, damage: 1, attackFrom: 52}
	king  = kind{rig: KingRig, radius: 14, health: 8, damage: 1, attackFrom: 64}
)

// An actor is anything that stands in the court.
type actor struct {
	*Figure
	kind
	at, heading vec
	facing      float64 // 1 for right, and -1 for left
	friendly    bool
	struck      co.Event[*actor] // with the attacker; an actor that is not waiting for it cannot be hurt
}

func (w *World) add(k kind, at vec) *actor {
	a := &actor{Figure: NewFigure(w.arena, k.rig, w.chapter.Sheet), kind: k, at: at, facing: 1}
	w.actors = append(w.actors, a)
	return a
}

func (w *World) spawn(k kind, at vec) {
	w.horde.Start(co.Script(func(await co.Await) {
		foe := w.add(k, at)
		defer func() { w.actors = slices.DeleteFunc(w.actors, func(a *actor) bool { return a == foe }) }()
		await(foe.Anim.Play("spawn"))
		w.live(await, foe, co.Call(func(await co.Await) { w.hunt(await, foe) }))
	})).Named(k.rig.Name)
}

// live runs an actor's behaviour until it dies. Each blow stops the behaviour, which begins again after the flinch.
func (w *World) live(await co.Await, a *actor, behaviour wait.Instruction) {
	for a.health > 0 {
		var attacker *actor
		await(wait.Race(a.struck.UntilFired(&attacker), behaviour))
		a.health -= attacker.damage
		a.heading = attacker.at.toward(a.at)
		a.Anim.Set("idle")
		await(wait.All(a.Anim.Play("flinch"), wait.Do(func() { w.showBlow(a) })))
	}
	a.Anim.Set("die")
	await(a.Anim.UntilEnded("die"))
}

func (w *World) showBlow(victim *actor) {
	hitStop := wait.Duration(w.chapter.Sheet.Duration("blow/hit-stop", 50*time.Millisecond))
	w.chapter.Play(w.arena.PauseDuring(hitStop))
	if victim == w.hero {
		w.hearts[victim.health].Anim.Set("empty")
		w.chapter.Play(w.court.Anim.Play("quake"))
	}
}

// hunt is a foe's behaviour. It aims before its attack, so the hero can step aside.
func (w *World) hunt(await co.Await, foe *actor) {
	for {
		foe.Anim.Set("walk")
		await(w.think.UntilFired())
		foe.turn(foe.at.toward(w.hero.at))
		if foe.at.distance(w.hero.at) < foe.attackFrom && w.hero.health > 0 {
			await(foe.Anim.Play("attack"))
		}
	}
}

// run and swing are the hero's behaviour. They are two branches, so he can do both at once.
func (w *World) run(await co.Await) {
	for {
		await(w.think.UntilFired())
		keys := w.keys()
		w.hero.turn(vec{}.toward(vec{axis(keys.Left, keys.Right), axis(keys.Up, keys.Down)}))
		if w.hero.heading == (vec{}) {
			w.hero.Anim.Set("idle")
		} else {
			w.hero.Anim.Set("run")
		}
	}
}

func (w *World) swing(await co.Await) {
	for {
		await(w.think.UntilFired())
		if w.keys().Swing {
			await(w.hero.Anim.Play("attack"))
		}
	}
}

func (a *actor) turn(heading vec) {
	if a.heading = heading; heading.X != 0 {
		a.facing = math.Copysign(1, heading.X)
	}
}

// physics is the one task that gives a frame its order: all think, then all move, and then all blows land.
func (w *World) physics(await co.Await) {
	for {
		var dt time.Duration
		await(wait.FrameDelta(&dt))
		w.think.Fire()
		for _, a := range w.actors {
			w.move(a, dt)
		}
		for _, a := range slices.Clone(w.actors) { // a blow may remove an actor
			w.strike(a)
		}
	}
}

func (w *World) move(a *actor, dt time.Duration) {
	if a == w.fire {
		return
	}
	a.at = a.at.plus(a.heading, a.Anim.Number("speed")*(1+a.haste)*dt.Seconds())
	for _, other := range w.actors {
		if overlap := a.radius + other.radius - a.at.distance(other.at); overlap > 0 {
			a.at = a.at.plus(other.at.toward(a.at), overlap/2)
		}
	}
	a.at = vec{min(max(a.at.X, -152), 152), min(max(a.at.Y, -42), 86)}
}

func (w *World) strike(a *actor) {
	reach := a.Anim.Number("reach")
	for _, other := range slices.Clone(w.actors) {
		if reach > 0 && other.friendly != a.friendly && a.at.distance(other.at) < reach+other.radius {
			other.struck.Fire(a)
		}
	}
}

// A vec is a place in the court, in pixels of the art from its middle, or a direction.
type vec struct{ X, Y float64 }

func (v vec) plus(step vec, times float64) vec { return vec{v.X + step.X*times, v.Y + step.Y*times} }
func (v vec) distance(to vec) float64          { return math.Hypot(to.X-v.X, to.Y-v.Y) }

// toward returns the direction to a place, which is zero from that place itself.
func (v vec) toward(to vec) vec { return vec{}.plus(to.plus(v, -1), 1/max(v.distance(to), 1e-9)) }

func axis(less, more bool) (direction float64) {
	if less {
		direction--
	}
	if more {
		direction++
	}
	return direction
}
