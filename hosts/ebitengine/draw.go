package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/examples/preview/anim"
)

var (
	night = color.NRGBA{R: 17, G: 20, B: 42, A: 255}
	dusk  = color.NRGBA{R: 58, G: 36, B: 82, A: 255}
)

// placeOf returns where an item rests.
func placeOf(item int) image.Rectangle { return image.Rect(56, 70, 288, 116).Add(image.Pt(0, 60*item)) }

// drawMenu is the only renderer: it draws the game, and the preview's pictures too.
func drawMenu(screen *ebiten.Image, m *anim.Menu) {
	screen.Fill(dusk)
	vector.FillCircle(screen, 500, 240, 80, m.Accent(), false)
	vector.FillRect(screen, 0, 300, width, height-300, night, false)
	for i, item := range m.Items {
		place := placeOf(i)
		x, y := float64(place.Min.X)+item.Offset+item.Glow*m.Nudge(), float64(place.Min.Y)+item.Lift
		plate := paint.Fade(paint.Mix(item.Plate, m.Accent(), item.Glow), item.Alpha)
		vector.FillRect(screen, float32(x), float32(y), float32(place.Dx()), float32(place.Dy()), plate, false)
		if item.Alpha > 0.5 {
			ebitenutil.DebugPrintAt(screen, item.Label, int(x)+20, int(y)+15)
		}
	}
}
