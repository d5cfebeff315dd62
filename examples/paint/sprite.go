package paint

import (
	"image"
	"image/color"
	"math"
)

// A Sprite is an image that is scaled and turned about its own 0, 0. Leave a clear pixel around the image, for smooth edges.
type Sprite struct {
	Image     *image.RGBA
	At, Scale Point
	Degrees   float64     // clockwise
	Fade      float64     // from 0, opaque, to 1
	Tint      color.NRGBA // which is laid over it
}

// Draw paints the sprite over dst.
func (s Sprite) Draw(dst *image.RGBA) {
	if s.Scale.X == 0 || s.Scale.Y == 0 || s.Fade >= 1 {
		return
	}
	sin, cos := math.Sincos(s.Degrees * math.Pi / 180)
	area, opacity, tinted := s.bounds(sin, cos).Intersect(dst.Rect), 1-unit(s.Fade), float64(s.Tint.A)/255
	tint := [4]float64{float64(s.Tint.R), float64(s.Tint.G), float64(s.Tint.B), 255}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := float64(x)+0.5-s.At.X, float64(y)+0.5-s.At.Y
			over := sample(s.Image, (dx*cos+dy*sin)/s.Scale.X, (dy*cos-dx*sin)/s.Scale.Y)
			alpha := over[3] / 255
			if alpha == 0 {
				continue
			}
			pixel := dst.Pix[dst.PixOffset(x, y):][:4]
			for i, under := range pixel {
				pixel[i] = uint8((over[i]*(1-tinted)+tint[i]*tinted*alpha)*opacity + float64(under)*(1-alpha*opacity) + 0.5)
			}
		}
	}
}

func (s Sprite) bounds(sin, cos float64) (bounds image.Rectangle) {
	r := s.Image.Rect
	for _, corner := range []image.Point{r.Min, r.Max, {r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
		x, y := float64(corner.X)*s.Scale.X, float64(corner.Y)*s.Scale.Y
		p := Point{s.At.X + x*cos - y*sin, s.At.Y + x*sin + y*cos}
		bounds = bounds.Union(around(p, p, 1))
	}
	return bounds
}

// sample blends the four pixels around a place.
func sample(src *image.RGBA, x, y float64) (blend [4]float64) {
	x, y = x-0.5-float64(src.Rect.Min.X), y-0.5-float64(src.Rect.Min.Y)
	if x < 0 || y < 0 || x >= float64(src.Rect.Dx()-1) || y >= float64(src.Rect.Dy()-1) {
		return blend
	}
	left, top := int(x), int(y)
	upper, lower := src.Pix[top*src.Stride+4*left:][:8], src.Pix[(top+1)*src.Stride+4*left:][:8]
	if upper[3]|upper[7]|lower[3]|lower[7] == 0 {
		return blend
	}
	right, down := x-float64(left), y-float64(top)
	for i := range blend {
		blend[i] = (float64(upper[i])*(1-right)+float64(upper[i+4])*right)*(1-down) + (float64(lower[i])*(1-right)+float64(lower[i+4])*right)*down
	}
	return blend
}
