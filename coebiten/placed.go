package coebiten

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co/anim"
)

// GeoM returns the part's matrix, which takes a point in the part's own frame to the screen.
// To fill the part's Bounds with an image, translate that to Bounds.Min first, and then Concat this.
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
