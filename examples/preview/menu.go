package main

import (
	"image"
	"image/color"
	"math"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/examples/preview/ui"
	"github.com/coframe/coframe/wait"
)

// menu opens the menu. The page offers each state of its rigs by itself, so the actions are only for what the code does.
func menu(st *preview.Stage) error {
	m := stageMenu(st)
	st.Action("open", m.Open)
	st.Action("close", m.Close)
	st.Action("say", func() { m.Say("Game saved") })
	return nil
}

// menuTour moves a pointer over the menu, and so makes a good GIF.
func menuTour(st *preview.Stage) error {
	m := stageMenu(st)
	st.Start(co.Script(func(await co.Await) {
		await(wait.Seconds(1))
		for _, row := range []float64{1, 2, 0} {
			y := 128 + 54*row
			m.Point(200, y, false)
			await(wait.Seconds(0.55))
			m.Point(200, y, true)
			await(wait.Seconds(0.15))
			m.Point(200, y, false)
			await(wait.Seconds(0.8))
		}
	})).Named("pointer")
	return nil
}

func stageMenu(st *preview.Stage) *ui.Menu {
	var m *ui.Menu
	m = ui.NewMenu(st.Group, st.Sheet(),
		&ui.Button{Label: "Continue", OnClick: func() { m.Close() }},
		&ui.Button{Label: "Save", OnClick: func() { m.Say("Game saved") }},
		&ui.Button{Label: "Online", Disabled: true},
		&ui.Button{Label: "Quit", OnClick: func() { m.Say("Not so soon") }},
	)
	m.Open()
	m.Point(0, 0, false)

	type pictureKey struct{ part, text string }
	pictures := map[pictureKey]*image.RGBA{}
	st.Draw(func(dst *image.RGBA) error {
		drawLandscape(dst, color.NRGBA{R: 255, G: 122, B: 89, A: 255})
		m.Draw(func(part anim.Placed, text string) {
			key := pictureKey{part.Name, text}
			if pictures[key] == nil {
				pictures[key] = pictureOf(part, text)
			}
			paint.Transformed(dst, pictures[key], part.Matrix, part.Color)
		})
		return nil
	})
	return m
}

// pictureOf paints a part in its own frame, and in white, so that the artist's tint is its colour.
func pictureOf(part anim.Placed, text string) *image.RGBA {
	b := part.Bounds
	picture := image.NewRGBA(image.Rectangle{Max: b.Size().Add(image.Pt(2, 2))})
	width, height := float64(b.Dx()), float64(b.Dy())
	middle := paint.Point{X: 1 + width/2, Y: 1 + height/2}
	switch part.Name {
	case "back", "plate", "bubble":
		paint.Box(picture, 1, 1, width, height, min(height/4, 18), white)
	case "title":
		paint.Text(picture, "Paused", paint.Point{X: 4, Y: 4}, 22, white)
	case "label":
		paint.Text(picture, text, paint.Point{X: 3, Y: 3}, 14, white)
	case "message":
		paint.Text(picture, text, paint.Point{X: middle.X - paint.TextWidth(text, 14)/2, Y: 3}, 14, white)
	case "arrow":
		paint.Stroke(picture, 2.4, white, []paint.Point{{X: 3, Y: 4}, {X: 10, Y: 11}, {X: 3, Y: 18}})
	case "star":
		var corners []paint.Point
		for i := range 10 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 5)
			radius := width / float64(2+2*(i%2))
			corners = append(corners, paint.Point{X: middle.X + sin*radius, Y: middle.Y - cos*radius})
		}
		paint.Polygon(picture, white, corners...)
	}
	picture.Rect = b.Inset(-1)
	return picture
}
