package cards

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// This file names what may move. How it moves is in sheet.json.

const noSlot = -1

// A view is what moves and is not saved.
type view struct {
	fan     [handSize]shownCard
	springs *co.Group // of the fan
	heldUp  int       // the slot whose card is being played
	numbers []*number
	sparks  [6]point // at 0, 0 while hidden
	tremor  point
	dark    float64
	menu    tween.Spring // from 0, closed, to 1
}

// A figure is a fighter's share of the view. Its poses add to the fighter's own, so a flinch never fights an attack.
type figure struct {
	home, goal   point
	breath, hurt pose
	trail        tween.Spring // the health that its bar is coming down from
}

// A pose is all zero at rest. Reach is the share of the way from home to the goal.
type pose struct{ Reach, X, Y, Lean, Squash, Flash, Fade float64 }

type shownCard struct {
	name        string
	x, y, angle tween.Spring
}

type banner struct {
	Text        string
	X, Y, Alpha float64
}

type number struct {
	text              string
	color             color.NRGBA
	at                point
	rise, size, alpha float64
}

func (g *game) resetView() {
	for _, f := range g.fighters() {
		f.trail.Value = float64(f.Health)
	}
	for slot, name := range g.Hand {
		g.fan[slot] = onDeck(name)
	}
	g.holdUp(noSlot)
}

func (g *game) spring(name string, s *tween.Spring, to float64) wait.Instruction {
	s.Period, s.Bounce = g.sheet.Duration(name+"/period", 400*time.Millisecond), g.sheet.Number(name+"/bounce", 0, -0.9, 0.9)
	return s.To(to)
}

// held returns the slots of the cards that are in the fan.
func (g *game) held() (slots []int) {
	for slot, name := range g.Hand {
		if name != "" && slot != g.heldUp {
			slots = append(slots, slot)
		}
	}
	return slots
}

// fanOut sends each card to its place. Call it after any change: a spring keeps its velocity, so nothing jerks.
func (g *game) fanOut() {
	g.springs.StopAll()
	for slot := range g.fan {
		c := &g.fan[slot]
		at, angle := g.placeOf(slot)
		g.springs.Play(wait.All(g.spring("hand", &c.x, at.X), g.spring("hand", &c.y, at.Y), g.spring("hand", &c.angle, angle))).Named("fan")
	}
}

func (g *game) placeOf(slot int) (at point, angle float64) {
	held := g.held()
	out := float64(slices.Index(held, slot)) - float64(len(held)-1)/2 // from the middle, in cards
	x := Width/2 + out*g.sheet.Number("hand/spread", 76, 30, 90)
	switch {
	case slot == g.heldUp:
		return point{X: 212, Y: 64}, -4
	case g.Hand[slot] == "" && g.fan[slot].y.Value < Height/2: // it leaves by the nearer edge
		return point{X: 170, Y: -110}, -30
	case g.Hand[slot] == "":
		return point{X: g.fan[slot].x.Value, Y: Height + 110}, 30
	case slot == g.chosen:
		return point{X: x, Y: 280}, 0
	}
	return point{X: x, Y: 299 + 2*out*out}, out * g.sheet.Number("hand/tilt", 5, 0, 20)
}

func onDeck(name string) (c shownCard) {
	c.name, c.x.Value, c.y.Value, c.angle.Value = name, -80, Height, -70
	return c
}

func (g *game) showDrawn(slot int) {
	g.springs.StopAll()
	g.fan[slot] = onDeck(g.Hand[slot])
	g.fanOut()
	g.sound("deal")
}

func (g *game) holdUp(slot int) {
	g.heldUp = slot
	g.fanOut()
}

func (g *game) showHit(f *fighter, damage int) {
	// The hit-stop's timer runs in pace, so fast mode shortens it and the menu pauses it.
	g.pace.Play(g.world.ScaleDuring(0, wait.Duration(g.sheet.Duration("hit/stop", 80*time.Millisecond)))).Named("hit-stop")
	g.pace.Play(tween.Shake(&g.tremor, g.sheet.Number("hit/shake", 7, 0, 30), 250*time.Millisecond, f.Health)).Named("shake")
	g.world.Play(g.poseClip("flinch", &f.hurt, "thud").FromStart()).Named("flinch")
	g.showNumber(f, fmt.Sprint(-damage), gold)
}

func (g *game) showGain(amount int, c color.NRGBA) { g.showNumber(&g.Hero, fmt.Sprint("+", amount), c) }

func (g *game) showNumber(f *fighter, text string, c color.NRGBA) {
	g.world.Play(g.spring("bar", &f.trail, float64(f.Health))).Named("bar")
	g.world.Start(co.Script(func(await co.Await) {
		n := &number{text: text, color: c, at: f.chest()}
		g.numbers = append(g.numbers, n)
		defer func() { g.numbers = slices.DeleteFunc(g.numbers, func(other *number) bool { return other == n }) }()
		await(g.sheet.Clip("number", tween.Keys("rise", &n.rise), tween.Keys("size", &n.size), tween.Keys("alpha", &n.alpha)).FromStart())
	})).Named("number")
}

func (g *game) throwSparks(enemy *fighter) wait.Instruction {
	from, to := g.Hero.chest(), enemy.chest()
	arc := tween.Curve(from, point{X: (from.X + to.X) / 2, Y: to.Y - g.sheet.Number("sparks/height", 70, 0, 150)}, to)
	var flights []wait.Instruction
	for i := range g.sparks {
		flight := tween.Along(&g.sparks[i], nil, g.sheet.Number("sparks/speed", 1000, 200, 3000), arc...)
		flights = append(flights, wait.Sequence(flight, wait.Do(func() { g.sparks[i] = point{} })))
	}
	return tween.Stagger(time.Second/60, flights...)
}

func (g *game) idle() wait.Instruction {
	var loops []wait.Instruction
	for _, f := range g.fighters() {
		loops = append(loops, wait.Loop(wait.Lazy(func() wait.Instruction {
			return g.poseClip(f.name+"/idle", &f.breath, "", tween.Lasts(time.Second)).FromStart()
		})))
	}
	return wait.All(loops...)
}

func (g *game) intro() *tween.Clip {
	return g.announce("intro", "Moon Keep", "horn", tween.Keys("dark", &g.dark),
		tween.Nest(0, g.poseClip("hero/enter", &g.Hero.Pose, "clang")),
		tween.Nest(0, g.poseClip("slime/enter", &g.Slime.Pose, "thud")),
		tween.Nest(0, g.poseClip("bat/enter", &g.Bat.Pose, "growl")),
	)
}

func (g *game) lunge(from, to *fighter) *tween.Clip {
	from.goal = to.home
	return g.poseClip(from.name+"/attack", &from.Pose, "slash", tween.Keys("reach", &from.Pose.Reach), hitCue)
}

func (g *game) cast(sound string) *tween.Clip {
	return g.poseClip("hero/cast", &g.Hero.Pose, sound, hitCue)
}

func (g *game) faint(f *fighter) *tween.Clip {
	return g.poseClip("faint", &f.Pose, "faint", tween.Keys("fade", &f.Pose.Fade))
}

// hitCue only marks a time. The script does the rest: see act.
var hitCue = tween.Cue("hit", func() {}, 300*time.Millisecond)

func (g *game) poseClip(name string, p *pose, sound string, more ...tween.Track) *tween.Clip {
	return g.sheet.Clip(name, append(more, tween.Keys("x", &p.X), tween.Keys("y", &p.Y), tween.AngleKeys("lean", &p.Lean, 360),
		tween.Keys("squash", &p.Squash), tween.Keys("flash", &p.Flash), g.soundCue(sound))...)
}

func (g *game) announce(name, text, sound string, more ...tween.Track) *tween.Clip {
	b := &g.Banner
	b.Text = text
	return g.sheet.Clip(name, append(more, tween.Keys("x", &b.X), tween.Keys("y", &b.Y), tween.Keys("alpha", &b.Alpha), g.soundCue(sound))...)
}

func (g *game) soundCue(name string) tween.Track { return tween.Cue("sound", func() { g.sound(name) }) }

// sound is the one way to the speaker, so a skip and a catch-up play nothing.
func (g *game) sound(name string) {
	muted := g.world.Skipping() || g.catchesUp && g.chapter.Tape.Playing()
	if play, ok := g.sounds[name]; ok && !muted {
		play()
	}
}
