package paint

import (
	"image"
	"image/color"
)

// Transformed paints src over dst, multiplied by c. The matrix takes a point of src to (m[0]*x + m[1]*y + m[2], m[3]*x + m[4]*y + m[5]).
// Leave a clear pixel around src, for smooth edges.
func Transformed(dst, src *image.RGBA, m [6]float64, c color.NRGBA) {
	determinant := m[0]*m[4] - m[1]*m[3]
	if determinant == 0 {
		return
	}
	var area image.Rectangle
	r := src.Rect
	for _, corner := range []image.Point{r.Min, r.Max, {r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
		x, y := float64(corner.X), float64(corner.Y)
		p := Point{m[0]*x + m[1]*y + m[2], m[3]*x + m[4]*y + m[5]}
		area = area.Union(around(p, p, 1))
	}
	area = area.Intersect(dst.Rect)
	opacity := float64(c.A) / 255
	factors := [4]float64{float64(c.R) / 255 * opacity, float64(c.G) / 255 * opacity, float64(c.B) / 255 * opacity, opacity}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := float64(x)+0.5-m[2], float64(y)+0.5-m[5]
			over := sample(src, (m[4]*dx-m[1]*dy)/determinant, (m[0]*dy-m[3]*dx)/determinant)
			pixel := dst.Pix[dst.PixOffset(x, y):][:4]
			for i, under := range pixel {
				pixel[i] = uint8(over[i]*factors[i] + float64(under)*(1-over[3]/255*opacity) + 0.5)
			}
		}
	}
}
