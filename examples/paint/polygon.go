package paint

import (
	"image"
	"image/color"
	"math"
)

// Polygon fills the shape that has these corners.
func Polygon(dst *image.RGBA, c color.NRGBA, corners ...Point) {
	var bounds image.Rectangle
	for _, p := range corners {
		bounds = bounds.Union(around(p, p, 2))
	}
	mask := image.NewAlpha(bounds.Intersect(dst.Rect))
	cover(mask, mask.Rect, func(p Point) float64 {
		nearest, sign := math.Inf(1), 1.0
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			nearest = min(nearest, distanceToLine(p, a, b))
			// A point is inside if an odd number of sides pass to its right.
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				sign = -sign
			}
		}
		return sign * nearest
	})
	fill(dst, mask, c)
}
