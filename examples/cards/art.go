package cards

import (
	"fmt"
	"image"
	"image/color"
	"sync"

	"github.com/coframe/coframe/examples/paint"
)

// This file stands in for a game's image files.

var (
	night, dusk, pale, white = rgb(0x12142b), rgb(0x3b3166), rgb(0x9a92cc), rgb(0xfaf5ea)
	red, gold, green         = rgb(0xf0565c), rgb(0xffc857), rgb(0x5fd08a)
	blue, violet, steel      = rgb(0x4a9be8), rgb(0xa678f0), rgb(0xc5cfe6)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// path pairs up its arguments, as x and y.
func path(xys ...float64) (points []point) {
	for ; len(xys) > 0; xys = xys[2:] {
		points = append(points, point{X: xys[0], Y: xys[1]})
	}
	return points
}

func dot(dst *image.RGBA, x, y, radius float64, c color.NRGBA) {
	paint.Dot(dst, point{X: x, Y: y}, radius, c)
}

var backdrop = sync.OnceValue(func() *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, Width, Height))
	paint.Box(dst, -9, -9, 660, 380, 1, rgb(0x211f45))
	for ring := range 4 {
		dot(dst, 300, 150, 330-70*float64(ring), paint.Fade(violet, 0.07))
	}
	for i := range 40 {
		dot(dst, float64((i*i*37+i*131)%Width), float64((i*i*53+i*71)%150), 0.7+float64(i%3)*0.3, paint.Fade(white, 0.5))
	}
	dot(dst, 300, 150, 58, rgb(0xe9dcc9))
	far, near := rgb(0x272350), rgb(0x1e1c40)
	paint.Polygon(dst, far, path(0, 200, 0, 130, 60, 104, 140, 160, 200, 140, 270, 176, 380, 168, 470, 122, 540, 150, 600, 112, 640, 130, 640, 200)...)
	paint.Polygon(dst, near, path(200, 200, 262, 172, 262, 134, 258, 134, 271, 108, 284, 134, 280, 134, 280, 152, 288, 152, 288, 146, 295, 146,
		295, 152, 303, 152, 303, 146, 310, 146, 310, 152, 316, 152, 316, 142, 313, 142, 324, 124, 335, 142, 332, 142, 332, 174, 390, 200)...)
	paint.Box(dst, 268, 140, 6, 9, 3, gold)
	paint.Box(dst, -9, 190, 660, 60, 1, rgb(0x453c78))
	paint.Box(dst, -9, 240, 660, 130, 1, rgb(0x191936))
	return dst
})

// sprites are twice the size at which they are shown. A fighter's origin is between its feet, and a card's in its middle.
var sprites = sync.OnceValue(func() map[string]*image.RGBA {
	all := map[string]*image.RGBA{}
	for name, drawIt := range map[string]func(*image.RGBA){"hero": drawHero, "slime": drawSlime, "bat": drawBat} {
		all[name] = image.NewRGBA(image.Rect(-116, -200, 116, 4))
		drawIt(all[name])
	}
	for name := range cards {
		all[name] = image.NewRGBA(image.Rect(-82, -114, 82, 114))
		drawFace(all[name], name)
	}
	return all
})

func drawHero(dst *image.RGBA) {
	paint.Polygon(dst, red, path(-14, -100, -70, -14, -44, -22, -20, -12)...)
	paint.Stroke(dst, 20, pale, path(-14, -40, -18, -10), path(14, -40, 18, -10))
	paint.Box(dst, -32, -100, 64, 68, 20, blue)
	paint.Stroke(dst, 16, red, path(0, -168, -14, -184, -36, -182, -50, -164))
	paint.Box(dst, -38, -168, 78, 74, 30, steel)
	paint.Box(dst, -8, -140, 48, 20, 9, night)
	dot(dst, 10, -130, 4, gold)
	dot(dst, 28, -130, 4, gold)
	paint.Polygon(dst, white, path(44, -78, 88, -156, 106, -168, 104, -146, 58, -70)...)
	paint.Stroke(dst, 9, gold, path(34, -84, 68, -64), path(50, -72, 40, -54))
	dot(dst, -10, -62, 27, gold)
	dot(dst, -10, -62, 20, dusk)
	dot(dst, -10, -62, 7, gold)
}

func drawSlime(dst *image.RGBA) {
	paint.Box(dst, -84, -52, 168, 52, 26, green)
	dot(dst, 0, -72, 70, green)
	paint.Stroke(dst, 10, paint.Fade(white, 0.6), path(24, -120, 40, -109, 50, -94))
	for _, x := range []float64{-38, 8} {
		dot(dst, x, -74, 16, white)
		dot(dst, x-5, -72, 8, night)
	}
	paint.Stroke(dst, 7, night, path(-56, -98, -26, -87), path(-4, -87, 26, -98), path(-34, -36, -16, -42, 4, -36))
}

func drawBat(dst *image.RGBA) {
	for _, side := range []float64{-1, 1} {
		paint.Polygon(dst, rgb(0x7650c4), path(side*20, -124, side*72, -166, side*114, -104, side*86, -116, side*70, -88, side*52, -104, side*24, -80)...)
		paint.Polygon(dst, violet, path(side*6, -134, side*32, -172, side*35, -116)...)
	}
	dot(dst, 0, -106, 38, violet)
	for _, x := range []float64{-18, 10} {
		dot(dst, x, -112, 10, gold)
		dot(dst, x-3, -112, 5, night)
		paint.Polygon(dst, white, path(x-5, -92, x+7, -92, x+1, -76)...)
	}
}

func drawFace(dst *image.RGBA, name string) {
	accent := map[string]color.NRGBA{"Strike": red, "Guard": blue, "Flurry": rgb(0xf58b4c), "Storm": violet, "Drain": green}[name]
	paint.Box(dst, -80, -112, 160, 224, 18, night)
	paint.Box(dst, -76, -108, 152, 216, 15, white)
	paint.Box(dst, -68, -100, 136, 112, 9, accent)
	switch name {
	case "Strike":
		paint.Polygon(dst, white, path(-14, -40, 20, -80, 38, -85, 33, -67, -3, -29)...)
		paint.Stroke(dst, 8, white, path(-24, -48, 5, -19), path(-10, -34, -26, -17))
	case "Guard":
		paint.Polygon(dst, white, path(0, -82, 30, -72, 28, -38, 16, -18, 0, -6, -16, -18, -28, -38, -30, -72)...)
	case "Flurry":
		paint.Polygon(dst, white, path(-38, -10, -16, -52, 22, -84, -4, -42)...)
		paint.Polygon(dst, white, path(-8, -4, 14, -46, 52, -78, 26, -36)...)
	case "Storm":
		paint.Polygon(dst, white, path(16, -88, -24, -38, -2, -38, -12, 0, 28, -52, 6, -52)...)
	case "Drain":
		paint.Polygon(dst, white, path(0, -86, 22, -45, -22, -45)...)
		dot(dst, 0, -33, 25, white)
	}
	dot(dst, -52, -84, 24, night)
	dot(dst, -52, -84, 20, gold)
	centred := func(text string, x, y, height float64, c color.NRGBA) {
		paint.Text(dst, text, point{X: x - paint.TextWidth(text, height)/2, Y: y}, height, c)
	}
	centred(fmt.Sprint(cards[name].cost), -52, -95, 22, night)
	centred(name, 0, 24, 18, night)
	for i, e := range cards[name].effects {
		centred(fmt.Sprint(e.verb, " ", e.amount), 0, 56+22*float64(i), 13, dusk)
	}
}
