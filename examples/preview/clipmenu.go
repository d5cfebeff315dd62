package main

import (
	"image"
	"image/color"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait"
)

// clipMenu is a menu made of plain clips and tweens, with no rig. It leaves the hovering to the viewer.
func clipMenu(st *preview.Stage) error {
	m := stageClipMenu(st)
	st.Play(m.Open()).Named("open")
	st.Action("hover", func() { m.Hover(m.Items[1]) })
	st.Action("leave", func() { m.Hover(nil) })
	return nil
}

// clipMenuTour does its own hovering.
func clipMenuTour(st *preview.Stage) error {
	m := stageClipMenu(st)
	st.Start(co.Script(func(await co.Await) {
		await(m.Open())
		for _, item := range m.Items[:3] {
			m.Hover(item)
			await(wait.Seconds(0.45))
		}
		m.Hover(nil)
		await(m.Close())
		await(wait.Seconds(0.2))
	})).Named("tour")
	return nil
}

func stageClipMenu(st *preview.Stage) *anim.Menu {
	m := anim.NewTunedMenu(st.Group, st.Sheet(), "Continue", "New game", "Options", "Quit")
	st.Watch("second item's glow", &m.Items[1].Glow)
	st.Draw(func(dst *image.RGBA) error {
		drawClipMenu(dst, m)
		return nil
	})
	return m
}

func drawClipMenu(dst *image.RGBA, m *anim.Menu) {
	drawLandscape(dst, m.Accent())
	paint.Text(dst, "Nightfall", paint.Point{X: 58, Y: 44}, 26, white)

	for i, item := range m.Items {
		x, y := 56+item.Offset+item.Glow*m.Nudge(), 106+float64(i)*54+item.Lift
		paint.Box(dst, x, y, 232, 42, 10, paint.Fade(paint.Mix(item.Plate, m.Accent(), item.Glow), item.Alpha))
		ink := paint.Fade(paint.Mix(white, night, item.Glow), item.Alpha)
		paint.Text(dst, item.Label, paint.Point{X: x + 20, Y: y + 14}, 14, ink)
		tip := x + 190 + 22*item.Glow
		paint.Stroke(dst, 2.4, paint.Fade(ink, item.Glow), []paint.Point{{X: tip - 7, Y: y + 14}, {X: tip, Y: y + 21}, {X: tip - 7, Y: y + 28}})
	}
}

func drawLandscape(dst *image.RGBA, sun color.NRGBA) {
	paint.Backdrop(dst, night, dusk)
	for i := range 40 {
		star := paint.Point{X: float64((i*i*37 + i*131) % 640), Y: float64((i*i*53 + i*71) % 300)}
		paint.Dot(dst, star, 0.7+float64(i%3)*0.3, paint.Fade(white, 0.45))
	}
	paint.Dot(dst, paint.Point{X: 500, Y: 235}, 86, sun)
	paint.Dot(dst, paint.Point{X: 640, Y: 530}, 270, paint.Mix(night, dusk, 0.45))
	paint.Dot(dst, paint.Point{X: 370, Y: 690}, 390, night)
}
