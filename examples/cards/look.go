package cards

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/coframe/coframe/examples/paint"
)

// The size of the picture.
const (
	Width  = 640
	Height = 360
)

type point = paint.Point

var endTurnButton = image.Rect(536, 302, 626, 334)

func (g *game) Draw(dst *image.RGBA) {
	draw.Draw(dst, dst.Rect, backdrop(), image.Point{}, draw.Src)
	for _, f := range []*fighter{&g.Bat, &g.Slime, &g.Hero} {
		g.drawFighter(dst, f)
	}
	if g.Turn > 0 {
		g.drawStatus(dst)
	}
	g.drawHand(dst)
	g.drawEffects(dst)
	shade(dst, g.dark)
	label(dst, g.Banner.Text, point{X: Width/2 + g.Banner.X, Y: 64 + g.Banner.Y}, 32, paint.Fade(white, g.Banner.Alpha))
	label(dst, g.hint(), point{X: Width / 2, Y: 300}, 10, pale)
	g.drawMenu(dst)
}

func (g *game) hint() string {
	switch {
	case g.script.Done():
		return "Space to play again"
	case g.Turn == 0 && g.Hand[0] == "":
		return "Space to skip"
	}
	return ""
}

func (g *game) drawFighter(dst *image.RGBA, f *fighter) {
	own, breath, hurt := f.Pose, f.breath, f.hurt
	forward := math.Copysign(1, Width/2-f.home.X) // so that both sides can share a clip
	x := f.home.X + own.Reach*(f.goal.X-f.home.X) + forward*(own.X+breath.X+hurt.X) + g.tremor.X
	y := own.Y + breath.Y + hurt.Y
	squash := own.Squash + breath.Squash + hurt.Squash
	paint.Box(dst, x-32, f.home.Y-5, 64, 10, 5, paint.Fade(night, 0.6*(1-own.Fade)*(1+y/200)))
	paint.Sprite{
		Image: sprites()[f.name], At: point{X: x, Y: f.home.Y + y + g.tremor.Y}, Degrees: forward * (own.Lean + breath.Lean + hurt.Lean),
		Scale: point{X: (1 + squash) / 2, Y: (1 - squash) / 2}, Fade: own.Fade, Tint: paint.Fade(white, own.Flash+breath.Flash+hurt.Flash),
	}.Draw(dst)
}

func (f *fighter) chest() point { return point{X: f.home.X, Y: f.home.Y - 50} }

func (f *fighter) covers(at image.Point) bool {
	return math.Hypot(float64(at.X)-f.chest().X, float64(at.Y)-f.chest().Y) < 60
}

func (g *game) drawStatus(dst *image.RGBA) {
	for _, f := range g.fighters() {
		drawBar(dst, f)
	}
	if !g.undecided() {
		return
	}
	for i, enemy := range g.enemies() {
		if !enemy.alive() || g.Energy == 0 || g.heldUp != noSlot {
			continue
		}
		x := enemy.home.X
		label(dst, fmt.Sprint("hits ", enemy.intent(g.Turn)), point{X: x, Y: 92}, 9, red)
		if i == g.target() {
			paint.Polygon(dst, gold, point{X: x - 9, Y: 68}, point{X: x + 9, Y: 68}, point{X: x, Y: 80})
		}
	}
	paint.Dot(dst, point{X: 56, Y: 318}, 27, gold)
	paint.Dot(dst, point{X: 56, Y: 318}, 23, night)
	label(dst, fmt.Sprint(g.Energy), point{X: 56, Y: 318}, 20, gold)
	b := endTurnButton
	paint.Box(dst, float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy()), 9, dusk)
	label(dst, "End turn", point{X: 581, Y: 318}, 8, white)
	paint.Text(dst, fmt.Sprint("Turn ", g.Turn), point{X: 14, Y: 14}, 8, pale)
	paint.Text(dst, "Esc menu", point{X: 558, Y: 14}, 8, pale)
	if g.Fast {
		paint.Text(dst, "Fast", point{X: 90, Y: 14}, 8, gold)
	}
}

func drawBar(dst *image.RGBA, f *fighter) {
	const width = 84
	x, y, perPoint, alpha := f.home.X-width/2, f.home.Y+12, width/float64(f.fullHealth), 1-f.Pose.Fade
	paint.Box(dst, x-2, y-2, width+4, 17, 5, paint.Fade(night, alpha))
	paint.Box(dst, x, y, perPoint*f.trail.Value, 13, 3, paint.Fade(gold, min(alpha, f.trail.Value-float64(f.Health))))
	if f.alive() {
		paint.Box(dst, x, y, perPoint*float64(f.Health), 13, 3, red)
		label(dst, fmt.Sprint(f.Health), point{X: f.home.X, Y: y + 6}, 8, white)
	}
	if f.Block > 0 {
		paint.Dot(dst, point{X: x - 10, Y: y + 6}, 13, blue)
		label(dst, fmt.Sprint(f.Block), point{X: x - 10, Y: y + 6}, 10, white)
	}
}

func (g *game) drawHand(dst *image.RGBA) {
	for slot := range g.fan {
		if slot != g.chosen {
			g.drawCard(dst, slot)
		}
	}
	if g.chosen != noSlot {
		g.drawCard(dst, g.chosen)
	}
}

func (g *game) drawCard(dst *image.RGBA, slot int) {
	c := &g.fan[slot]
	face, ok := sprites()[c.name]
	if !ok {
		return
	}
	sprite := paint.Sprite{Image: face, At: point{X: c.x.Value, Y: c.y.Value}, Degrees: c.angle.Value, Scale: point{X: 0.5, Y: 0.5}}
	myTurn := g.Energy > 0 || g.heldUp != noSlot
	if myTurn && slices.Contains(g.held(), slot) && !g.affordable(c.name) {
		sprite.Tint = paint.Fade(night, 0.55)
	}
	sprite.Draw(dst)
}

// slotAt goes by where the cards will rest, so that one cannot move out from under the pointer.
func (g *game) slotAt(at image.Point) int {
	found := noSlot
	for _, slot := range g.held() {
		if place, _ := g.placeOf(slot); at.Y > 236 && math.Abs(float64(at.X)-place.X) < 40 {
			found = slot
		}
	}
	return found
}

func (g *game) drawEffects(dst *image.RGBA) {
	for i, spark := range g.sparks {
		if spark != (point{}) {
			paint.Dot(dst, spark, 13-2*float64(i), paint.Fade(violet, 0.7))
			paint.Dot(dst, spark, 7-float64(i), white)
		}
	}
	for _, n := range g.numbers {
		label(dst, n.text, point{X: n.at.X, Y: n.at.Y - n.rise}, n.size, paint.Fade(n.color, n.alpha))
	}
}

func (g *game) drawMenu(dst *image.RGBA) {
	open := g.menu.Value
	if open <= 0 {
		return
	}
	shade(dst, 0.6*open)
	top := -270 + 320*open
	paint.Box(dst, 170, top, 300, 260, 14, dusk)
	label(dst, "Paused", point{X: Width / 2, Y: top + 34}, 20, white)
	fast := map[bool]string{false: "Fast mode is off", true: "Fast mode is on"}[g.Fast]
	for i, row := range [][2]string{
		{"Esc", "Resume"}, {"F", fast}, {"R", "Report a bug"}, {"Q", "Save and quit"},
		{"1-5", "Play a card"}, {"Tab", "Change target"}, {"E", "End turn"},
	} {
		y := top + 70 + 25*float64(i)
		paint.Text(dst, row[0], point{X: 202, Y: y}, 10, gold)
		paint.Text(dst, row[1], point{X: 262, Y: y}, 10, white)
	}
}

// label draws text around a centre, with a shadow.
func label(dst *image.RGBA, text string, centre point, height float64, c color.NRGBA) {
	if c.A == 0 {
		return
	}
	at := point{X: centre.X - paint.TextWidth(text, height)/2, Y: centre.Y - height/2}
	paint.Text(dst, text, point{X: at.X + height/12, Y: at.Y + height/9}, height, paint.Fade(night, float64(c.A)/255))
	paint.Text(dst, text, at, height, c)
}

func shade(dst *image.RGBA, amount float64) {
	if amount > 0 {
		draw.Draw(dst, dst.Rect, image.NewUniform(paint.Fade(night, amount)), image.Point{}, draw.Over)
	}
}
