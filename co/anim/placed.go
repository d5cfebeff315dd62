package anim

import (
	"image"
	"image/color"
)

// A Placed is a part as it is to be drawn, or the place in which to draw an animator.
// Give a part to [Animator.Parts] to put one animator inside another.
type Placed struct {
	Name string
	// Matrix takes a point of the part to (m[0]*x + m[1]*y + m[2], m[3]*x + m[4]*y + m[5]), as x/image's f64.Aff3 does.
	Matrix [6]float64
	// Color multiplies what is drawn. It has the tints and alphas of the part and its ancestors.
	Color color.NRGBA
	// Cell is an index of the sprite's Cells, or 0 if the part has no sprite.
	Cell int
	// Bounds is what the part covers, before Matrix. For a sprite, that is the trimmed cell.
	Bounds image.Rectangle
}

// At returns the place at (x, y), upright, at full size and with no tint.
func At(x, y float64) Placed {
	return Placed{Matrix: [6]float64{1, 0, x, 0, 1, y}, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}}
}

// At returns p moved to the point (x, y) of its own frame.
func (p Placed) At(x, y float64) Placed {
	m := &p.Matrix
	m[2] += float64(m[0]*x) + float64(m[1]*y)
	m[5] += float64(m[3]*x) + float64(m[4]*y)
	return p
}

// Scale returns p scaled about the origin of its own frame. Scale(-1, 1) mirrors it.
func (p Placed) Scale(x, y float64) Placed {
	p.Matrix[0] *= x
	p.Matrix[1] *= y
	p.Matrix[3] *= x
	p.Matrix[4] *= y
	return p
}

// Contains reports whether p covers a point of the screen: whether the point is in Bounds, wherever Matrix has put them.
// As with an image.Rectangle, the edges at Bounds.Max are outside.
func (p Placed) Contains(x, y float64) bool {
	m := &p.Matrix
	x, y = x-m[2], y-m[5]
	determinant := float64(m[0]*m[4]) - float64(m[1]*m[3]) // if it is 0, the point is infinite or NaN, and so outside
	ownX, ownY := (float64(m[4]*x)-float64(m[1]*y))/determinant, (float64(m[0]*y)-float64(m[3]*x))/determinant
	b := p.Bounds
	return float64(b.Min.X) <= ownX && ownX < float64(b.Max.X) && float64(b.Min.Y) <= ownY && ownY < float64(b.Max.Y)
}
