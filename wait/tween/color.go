package tween

import (
	"image/color"
	"math"
	"time"

	"github.com/coframe/coframe/wait"
)

// Color blends *p from what it is to the target, over d. It blends premultiplied, as CSS does, so a fade from
// a transparent colour never shows that colour. Channels round to nearest, and saturate where the ease overshoots.
func Color(p *color.NRGBA, to color.NRGBA, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Color", p)
	return fromCurrent(p, func(from color.NRGBA) wait.Instruction { return between(p, from, to, d, e, lerpColor) })
}

func lerpColor(a, b color.NRGBA, t float64) color.NRGBA {
	if t == 0 {
		return a
	}
	weightA, weightB := float64(a.A)*(1-t), float64(b.A)*t
	alpha := weightA + weightB
	if alpha <= 0 {
		return color.NRGBA{}
	}
	blend := func(a, b uint8) uint8 { return channel((float64(a)*weightA + float64(b)*weightB) / alpha) }
	return color.NRGBA{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B), A: channel(alpha)}
}

func channel(v float64) uint8 { return uint8(math.Round(min(max(v, 0), 255))) }
