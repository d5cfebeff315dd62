package popup

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/examples/paint"
)

// Size is that of the screen.
var Size = image.Pt(640, 360)

var (
	night = color.NRGBA{R: 24, G: 27, B: 58, A: 255}
	hill  = color.NRGBA{R: 36, G: 40, B: 84, A: 255}
	ink   = color.NRGBA{R: 54, G: 42, B: 92, A: 255}
	cream = color.NRGBA{R: 252, G: 245, B: 230, A: 255}
	sand  = color.NRGBA{R: 205, G: 186, B: 166, A: 255}
	gold  = color.NRGBA{R: 255, G: 200, B: 64, A: 255}
	amber = color.NRGBA{R: 226, G: 138, B: 32, A: 255}
	coral = color.NRGBA{R: 255, G: 106, B: 94, A: 255}
	brick = color.NRGBA{R: 196, G: 66, B: 70, A: 255}
)

// Draw paints the screen, with the popup in its middle.
func Draw(dst *image.RGBA, a *anim.Animator) {
	textures := loadTextures()
	draw.Draw(dst, dst.Rect, textures["screen"], image.Point{}, draw.Src)
	for part := range a.Parts(anim.At(320, 190)) {
		paint.Transformed(dst, textures[part.Name], part.Matrix, part.Color)
	}
}

// loadTextures stands in for a game's image files. A part's texture has the part's own coordinates.
var loadTextures = sync.OnceValue(func() map[string]*image.RGBA {
	textures := map[string]*image.RGBA{"screen": image.NewRGBA(image.Rectangle{Max: Size})}
	for _, part := range Rig.Parts {
		textures[part.Name] = image.NewRGBA(part.Bounds.Inset(-2))
	}
	paint.Backdrop(textures["screen"], night, night)
	paint.Dot(textures["screen"], paint.Point{X: 110, Y: 560}, 300, hill)
	paint.Dot(textures["screen"], paint.Point{X: 520, Y: 640}, 350, hill)
	paint.Box(textures["panel"], -130, -74, 260, 154, 20, sand)
	paint.Box(textures["panel"], -130, -80, 260, 154, 20, cream)
	paint.Polygon(textures["star"], amber, star(42)...)
	paint.Polygon(textures["star"], gold, star(33)...)
	label(textures["title"], "LEVEL CLEAR", 17, ink)
	paint.Box(textures["button"], -56, -14, 112, 32, 16, brick)
	paint.Box(textures["button"], -56, -18, 112, 32, 16, coral)
	label(textures["button"], "NEXT", 14, cream)
	return textures
})

func label(dst *image.RGBA, text string, height float64, c color.NRGBA) {
	paint.Text(dst, text, paint.Point{X: -paint.TextWidth(text, height) / 2, Y: -height/2 - 2}, height, c)
}

func star(radius float64) (corners []paint.Point) {
	for i := range 10 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		reach := radius * []float64{1, 0.52}[i%2]
		corners = append(corners, paint.Point{X: reach * sin, Y: -reach * cos})
	}
	return corners
}
