// Package paint draws smooth shapes and text on an image, standing in for a game's renderer.
package paint

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A Point is a place, in pixels.
type Point struct{ X, Y float64 }

// Fade returns c with its opacity multiplied by alpha.
func Fade(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(float64(c.A) * unit(alpha))
	return c
}

// Mix returns the colour a fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*unit(t))) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

func unit(v float64) float64 { return min(max(v, 0), 1) }

// Backdrop fills dst with a gradient.
func Backdrop(dst *image.RGBA, top, bottom color.NRGBA) {
	for y := range dst.Rect.Dy() {
		c := Mix(top, bottom, float64(y)/float64(dst.Rect.Dy()))
		draw.Draw(dst, image.Rect(0, y, dst.Rect.Dx(), y+1), image.NewUniform(c), image.Point{}, draw.Src)
	}
}

// Box fills a rectangle with round corners.
func Box(dst *image.RGBA, x, y, width, height, radius float64, c color.NRGBA) {
	mask := image.NewAlpha(around(Point{x, y}, Point{x + width, y + height}, 1).Intersect(dst.Rect))
	cover(mask, mask.Rect, func(p Point) float64 {
		dx, dy := max(x+radius-p.X, p.X-x-width+radius, 0), max(y+radius-p.Y, p.Y-y-height+radius, 0)
		return math.Sqrt(dx*dx+dy*dy) - radius
	})
	fill(dst, mask, c)
}

// Dot fills a circle.
func Dot(dst *image.RGBA, at Point, radius float64, c color.NRGBA) {
	Box(dst, at.X-radius, at.Y-radius, 2*radius, 2*radius, radius, c)
}

// Stroke draws lines through the points of each path, with round ends.
func Stroke(dst *image.RGBA, width float64, c color.NRGBA, paths ...[]Point) {
	var bounds image.Rectangle
	for _, path := range paths {
		for _, p := range path {
			bounds = bounds.Union(around(p, p, width))
		}
	}
	mask := image.NewAlpha(bounds.Intersect(dst.Rect))
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			a, b := path[i-1], path[i]
			cover(mask, around(a, b, width/2+1), func(p Point) float64 { return distanceToLine(p, a, b) - width/2 })
		}
	}
	fill(dst, mask, c)
}

// distanceToLine returns how far p is from the line that runs from a to b.
func distanceToLine(p, a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	t := unit(((p.X-a.X)*dx + (p.Y-a.Y)*dy) / max(dx*dx+dy*dy, 1e-9))
	offX, offY := p.X-a.X-t*dx, p.Y-a.Y-t*dy
	return math.Sqrt(offX*offX + offY*offY)
}

func around(a, b Point, margin float64) image.Rectangle {
	return image.Rect(int(min(a.X, b.X)-margin), int(min(a.Y, b.Y)-margin), int(max(a.X, b.X)+margin)+1, int(max(a.Y, b.Y)+margin)+1)
}

// cover adds a shape to mask, given each pixel's distance outside it.
func cover(mask *image.Alpha, area image.Rectangle, distance func(Point) float64) {
	area = area.Intersect(mask.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := mask.PixOffset(x, y)
			mask.Pix[at] = max(mask.Pix[at], uint8(255*unit(0.5-distance(Point{float64(x) + 0.5, float64(y) + 0.5}))))
		}
	}
}

func fill(dst *image.RGBA, mask *image.Alpha, c color.NRGBA) {
	draw.DrawMask(dst, mask.Rect, image.NewUniform(c), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
