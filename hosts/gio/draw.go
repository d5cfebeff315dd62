package main

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/unit"
	"gioui.org/widget/material"

	colors "github.com/coframe/coframe/examples/paint"
)

var (
	night = color.NRGBA{R: 17, G: 20, B: 42, A: 255}
	dusk  = color.NRGBA{R: 58, G: 36, B: 82, A: 255}
	white = color.NRGBA{R: 244, G: 241, B: 255, A: 255}
)

func (g *game) draw(gtx layout.Context) {
	accent := g.menu.Accent()
	paint.Fill(gtx.Ops, dusk)
	place(gtx, 420, 310-220*g.sun, 160, 160, func(gtx layout.Context) { box(gtx, 80, accent) })
	place(gtx, 0, 300, 4000, 4000, func(gtx layout.Context) { box(gtx, 0, night) })
	place(gtx, 0, 300, 640, 60, func(gtx layout.Context) { g.label(gtx, g.status, white) })

	for i, item := range g.menu.Items {
		y := 70 + 60*float64(i)
		// The area that takes the pointer stays put, or a hover would slide out from under it.
		place(gtx, 56, y, 232, 46, func(gtx layout.Context) { g.items[i].Layout(gtx, filled) })
		place(gtx, 56+item.Offset+item.Glow*g.menu.Nudge(), y+item.Lift, 232, 46, func(gtx layout.Context) {
			box(gtx, 10, colors.Fade(colors.Mix(item.Plate, accent, item.Glow), item.Alpha))
			g.label(gtx, item.Label, colors.Fade(colors.Mix(white, night, item.Glow), item.Alpha))
		})
	}

	if p := &g.panel; p.question != "" {
		paint.Fill(gtx.Ops, colors.Fade(night, 0.6*p.shown))
		y := -160 + 260*p.shown
		place(gtx, 190, y, 260, 150, func(gtx layout.Context) { box(gtx, 14, white) })
		place(gtx, 190, y+10, 260, 60, func(gtx layout.Context) { g.label(gtx, p.question, night) })
		place(gtx, 240, y+80, 160, 46, func(gtx layout.Context) {
			box(gtx, 10, accent)
			g.label(gtx, p.answer, night)
			p.button.Layout(gtx, filled)
		})
	}
}

// place draws within a rectangle, given in dp.
func place(gtx layout.Context, x, y float64, width, height unit.Dp, draw func(layout.Context)) {
	offset := f32.Pt(float32(x), float32(y)).Mul(gtx.Metric.PxPerDp)
	defer op.Affine(f32.AffineId().Offset(offset)).Push(gtx.Ops).Pop()
	gtx.Constraints = layout.Exact(image.Pt(gtx.Dp(width), gtx.Dp(height)))
	draw(gtx)
}

func filled(gtx layout.Context) layout.Dimensions {
	return layout.Dimensions{Size: gtx.Constraints.Max}
}

func box(gtx layout.Context, radius unit.Dp, c color.NRGBA) {
	paint.FillShape(gtx.Ops, c, clip.UniformRRect(image.Rectangle{Max: gtx.Constraints.Max}, gtx.Dp(radius)).Op(gtx.Ops))
}

func (g *game) label(gtx layout.Context, text string, c color.NRGBA) {
	label := material.H6(g.theme, text)
	label.Color = c
	layout.Center.Layout(gtx, label.Layout)
}
