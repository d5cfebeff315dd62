package coebiten

import (
	"image/color"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co/anim"
)

// GeoM returns the part's matrix, which takes a point in the part's own frame to the screen.
// To draw at the part's Bounds, use [Options].
func GeoM(part anim.Placed) ebiten.GeoM {
	var g ebiten.GeoM
	for i, element := range part.Matrix {
		g.SetElement(i/3, i%3, element)
	}
	return g
}

// ColorScale returns the part's tint and alpha, premultiplied as Ebitengine needs them.
func ColorScale(part anim.Placed) ebiten.ColorScale {
	var c ebiten.ColorScale
	c.ScaleWithColor(part.Color)
	return c
}

// Options returns the options that draw an image, or text, as the part: with its corner at Bounds.Min, and with the
// part's matrix and colour. For Ebitengine's package text/v2, write
//
//	text.Draw(screen, "Play", face, &text.DrawOptions{DrawImageOptions: *coebiten.Options(part)})
func Options(part anim.Placed) *ebiten.DrawImageOptions {
	options := &ebiten.DrawImageOptions{ColorScale: ColorScale(part)}
	options.GeoM.Translate(float64(part.Bounds.Min.X), float64(part.Bounds.Min.Y))
	options.GeoM.Concat(GeoM(part))
	return options
}

// Fill draws the part as a plain plate: it fills the Bounds with c, under the part's matrix and colour.
func Fill(dst *ebiten.Image, part anim.Placed, c color.Color) {
	options := Options(part)
	var stretch ebiten.GeoM
	stretch.Scale(float64(part.Bounds.Dx()), float64(part.Bounds.Dy()))
	stretch.Concat(options.GeoM)
	options.GeoM = stretch
	options.ColorScale.ScaleWithColor(c)
	dst.DrawImage(whitePixel(), options)
}

var whitePixel = sync.OnceValue(func() *ebiten.Image {
	pixel := ebiten.NewImage(1, 1)
	pixel.Fill(color.White)
	return pixel
})
