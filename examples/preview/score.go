package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait"
)

func score(st *preview.Stage) error {
	s := anim.NewTunedScore(st.Group, st.Sheet())
	gold := st.Color("score/flash", color.NRGBA{R: 255, G: 204, B: 92, A: 255})
	st.Start(co.Script(func(await co.Await) {
		for _, points := range []int{250, 1200, 7500} {
			await(wait.Seconds(0.3))
			s.Add(points)
			await(wait.Seconds(0.5))
		}
	})).Named("player")
	st.Action("coin", func() { s.Add(100) })
	st.Watch("score", &s.Shown)
	st.Watch("scale", &s.Scale)
	st.Draw(func(dst *image.RGBA) error {
		drawScore(dst, s, gold)
		return nil
	})
	return nil
}

func drawScore(dst *image.RGBA, s *anim.Score, gold color.NRGBA) {
	centred := func(text string, y, height float64, c color.NRGBA) {
		paint.Text(dst, text, paint.Point{X: 320 - paint.TextWidth(text, height)/2, Y: y - height/2}, height, c)
	}
	paint.Backdrop(dst, night, dusk)
	for _, b := range s.Bursts {
		for i := range 28 {
			sin, cos := math.Sincos(float64(i)*2*math.Pi/28 + float64(b.Points))
			reach := 115 + b.Progress*float64(30+i%3*25)
			paint.Dot(dst, paint.Point{X: 320 + 1.8*reach*cos, Y: 185 + reach*sin}, 1+6*(1-b.Progress), paint.Fade(inks[i%3], 3*(1-b.Progress)))
		}
		centred(fmt.Sprint("+", b.Points), 125-65*b.Progress, 22, paint.Fade(gold, 4*(1-b.Progress)))
	}
	centred(fmt.Sprintf("%05.0f", s.Shown), 185, 58*s.Scale, paint.Mix(white, gold, 5*(s.Scale-1)))
	centred("Score", 256, 13, paint.Fade(white, 0.55))
}
