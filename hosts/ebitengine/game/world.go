package game

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// State is all that a checkpoint stores. The session's tape brings back what has happened since.
type State struct {
	Wave                 int // 0 is the opening scene
	Hearts, Edges, Boots int // how many of each reward the hero has taken
	At                   vec // where the hero begins the wave
}

// A World is one chapter of the game: the opening scene, or a wave and its reward.
type World struct {
	State
	chapter *session.Chapter
	keys    func() Keys

	arena  *co.Group // the fight, which a hit-stop pauses
	horde  *co.Group // the part of arena that runs the foes' scripts
	think  co.Signal // fires once a frame, before anybody moves
	actors []*actor  // in the order of their arrival
	hero   *actor
	fire   *actor

	court, banner *Figure
	hearts        []*Figure
	popup         *Menu
}

// NewWorld begins a chapter from its checkpoint, or from state if there is none.
func NewWorld(c *session.Chapter, state State, liveKeys func() Keys) (*World, error) {
	w := &World{State: state, chapter: c}
	if err := c.Keep(&w.State); err != nil {
		return nil, err
	}
	w.keys = func() Keys { return tape.Value(c.Tape, "keys", liveKeys) }
	w.arena = c.NewGroup().Named("arena")
	w.horde = w.arena.NewGroup().Named("horde")
	w.court, w.banner = NewFigure(c.Group, CourtRig, c.Sheet), NewFigure(c.Group, BannerRig, c.Sheet)
	w.popup = NewMenu(c.Group, PopupRig, c.Sheet, w.keys)
	w.fire = w.add(kind{rig: FireRig, radius: 9}, vec{0, 16})
	w.hero = w.add(kind{rig: HeroRig, radius: 5, health: 3 + w.Hearts, damage: 1 + w.Edges, haste: 0.2 * float64(w.Boots)}, w.At)
	w.hero.friendly = true
	c.Start(co.Script(w.story)).Named("story")
	return w, nil
}

func (w *World) story(await co.Await) {
	if w.Wave == 0 {
		skip := wait.Sequence(wait.Frame(), wait.Until(func() bool { return w.keys().Confirm }))
		await(wait.Skippable(time.Minute, skip, co.Call(w.opening)))
	} else {
		w.battle(await)
	}
	w.Wave++
	w.At = w.hero.at
	await(w.chapter.Checkpoint())
}

// opening is the cutscene. It has no second path for a skip, which plays the rest of it at once.
func (w *World) opening(await co.Await) {
	w.court.Anim.Set("dark")
	w.fire.Anim.Set("out")
	w.banner.texts["hint"] = "Enter: skip"
	w.hero.at = vec{0, -46}
	w.hero.Anim.Set("run")
	walk := tween.Move(&w.hero.at, vec{-24, 18}, w.chapter.Sheet.Duration("opening/walk", time.Second), nil)
	await(wait.All(w.say("line", "The last fire has gone out."), wait.Sequence(walk, wait.Do(func() { w.hero.Anim.Set("idle") }))))
	await(w.hero.Anim.Play("attack"))
	w.court.Anim.Set("lit")
	w.fire.Anim.Set("kindle")
	await(w.say("line", "Its light will draw them. Hold on!"))
}

func (w *World) battle(await co.Await) {
	for range w.hero.health {
		w.hearts = append(w.hearts, NewFigure(w.chapter.Group, HeartRig, w.chapter.Sheet))
	}
	w.arena.Start(co.Script(w.physics)).Named("physics")
	hero := w.arena.Start(co.Script(func(await co.Await) {
		w.live(await, w.hero, wait.All(co.Call(w.run), co.Call(w.swing)))
	})).Named("hero")
	await(wait.Race(hero.UntilDone(), co.Call(w.sendWave)))
	if hero.Done() || w.hero.health <= 0 {
		w.popup.texts["row 2"] = "or R: rewind"
		w.popup.Ask(await, "You have fallen", "Try again")
		w.Wave--
		return
	}
	hero.Stop()
	w.hero.Anim.Set("cheer")
	await(w.hero.Anim.UntilEnded("cheer"))
	switch w.popup.Ask(await, "Take a reward", "Stout heart", "Keen edge", "Swift boots") {
	case "Stout heart":
		w.Hearts++
	case "Keen edge":
		w.Edges++
	case "Swift boots":
		w.Boots++
	}
}

// sendWave spawns the wave's foes around the edge of the court, and ends when the last has gone.
func (w *World) sendWave(await co.Await) {
	await(w.say("headline", fmt.Sprint("Wave ", w.Wave)))
	dice := rand.New(rand.NewPCG(uint64(w.Wave), 0)) // a replay must roll the same numbers
	for i := range 3 + 2*w.Wave {
		foe := slime
		if w.Wave%2 == 0 && i == 3 {
			foe = king
		} else if i%3 == 2 {
			foe = bat
		}
		sin, cos := math.Sincos(2 * math.Pi * dice.Float64())
		w.spawn(foe, vec{math.Round(105 * cos), math.Round(22 + 50*sin)})
		await(wait.Duration(w.chapter.Sheet.Duration("wave/gap", time.Second)))
	}
	await(w.horde.UntilIdle())
}

func (w *World) say(state, words string) wait.Instruction {
	w.banner.texts["words"] = words
	return w.banner.Anim.Play(state)
}

// Draw draws the world on a screen of Width by Height.
func (w *World) Draw(screen *ebiten.Image) {
	w.court.Draw(screen, Middle)
	farthestFirst := slices.SortedStableFunc(slices.Values(w.actors), func(a, b *actor) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for ground := range w.court.Anim.Parts(Middle) { // the actors stand in the court's one part, so they shake and dim with it
		for _, a := range farthestFirst {
			a.Draw(screen, ground.At(a.at.X, a.at.Y).Scale(a.facing, 1))
		}
	}
	for i, heart := range w.hearts {
		heart.Draw(screen, Middle.At(float64(10*i-150), -80))
	}
	w.banner.Draw(screen, Middle)
	w.popup.Draw(screen, Middle)
}
