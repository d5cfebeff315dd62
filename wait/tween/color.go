package tween

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Color blends *p from what it is to the target, over d. It blends premultiplied, as CSS does, so a fade from
// a transparent colour never shows that colour. Channels round to nearest, and saturate where the ease overshoots.
func Color(p *color.NRGBA, to color.NRGBA, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Color", p)
	return instruction(&colorTo{p: p, to: to, ease: e}, d)
}

// The run of a colorTo holds its start in A.
type colorTo struct {
	tween
	p    *color.NRGBA
	to   color.NRGBA
	ease Ease
}

func (c *colorTo) Describe(d int64) string {
	return describe("Color", c.ease, fmt.Sprintf("#%08x", clip.PackColor(c.to)), time.Duration(d))
}

func (c *colorTo) Begin(d int64) (instr.Run, int64) {
	run := instr.Run{A: clip.PackColor(*c.p)}
	if d > 0 {
		c.Move(&run, 0, d)
	}
	return run, d
}

func (c *colorTo) Move(run *instr.Run, elapsed, length int64) {
	*c.p = lerpColor(clip.UnpackColor(run.A), c.to, c.ease.at(instr.Progress(elapsed, length)))
}

func (c *colorTo) End(instr.Run) { *c.p = c.to }

func lerpColor(a, b color.NRGBA, t float64) color.NRGBA {
	if t == 0 {
		return a
	}
	weightA, weightB := float64(float64(a.A)*(1-t)), float64(float64(b.A)*t)
	alpha := min(weightA+weightB, 255) // CSS clamps this first, so an overshoot still reaches the colour
	if alpha <= 0 {
		return color.NRGBA{}
	}
	blend := func(a, b uint8) uint8 {
		return channel((float64(float64(a)*weightA) + float64(float64(b)*weightB)) / alpha)
	}
	return color.NRGBA{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B), A: channel(alpha)}
}

func channel(v float64) uint8 { return uint8(math.Round(min(max(v, 0), 255))) }
