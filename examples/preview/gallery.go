package main

import (
	"image"
	"image/color"
	"time"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/paint"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var families = []struct {
	name  string
	eases [3]tween.Ease
}{
	{"Sine", [3]tween.Ease{tween.InSine, tween.OutSine, tween.InOutSine}},
	{"Quad", [3]tween.Ease{tween.InQuad, tween.OutQuad, tween.InOutQuad}},
	{"Cubic", [3]tween.Ease{tween.InCubic, tween.OutCubic, tween.InOutCubic}},
	{"Quart", [3]tween.Ease{tween.InQuart, tween.OutQuart, tween.InOutQuart}},
	{"Quint", [3]tween.Ease{tween.InQuint, tween.OutQuint, tween.InOutQuint}},
	{"Expo", [3]tween.Ease{tween.InExpo, tween.OutExpo, tween.InOutExpo}},
	{"Circ", [3]tween.Ease{tween.InCirc, tween.OutCirc, tween.InOutCirc}},
	{"Back", [3]tween.Ease{tween.InBack, tween.OutBack, tween.InOutBack}},
	{"Elastic", [3]tween.Ease{tween.InElastic, tween.OutElastic, tween.InOutElastic}},
	{"Bounce", [3]tween.Ease{tween.InBounce, tween.OutBounce, tween.InOutBounce}},
}

var (
	variants = [3]string{"In", "Out", "In out"}
	inks     = [3]color.NRGBA{{R: 255, G: 122, B: 89, A: 255}, {R: 95, G: 214, B: 168, A: 255}, {R: 122, G: 162, B: 255, A: 255}}
)

// gallery traces every ease.
func gallery(st *preview.Stage) error {
	var progress float64
	st.Play(wait.Sequence(
		tween.To(&progress, 1, st.Duration("length", 2*time.Second), tween.Linear),
		wait.Seconds(0.5),
	)).Named("sweep")
	st.Watch("progress", &progress)
	st.Draw(func(dst *image.RGBA) error {
		paint.Backdrop(dst, night, paint.Mix(night, dusk, 0.5))
		for v, name := range variants {
			paint.Text(dst, name, paint.Point{X: 190 + float64(v)*110, Y: 16}, 10, inks[v])
		}
		for i, family := range families {
			x, y := 14+float64(i%5)*124, 40+float64(i/5)*158
			paint.Box(dst, x, y, 116, 150, 8, paint.Fade(white, 0.06))
			paint.Text(dst, family.name, paint.Point{X: x + 10.5, Y: y + 10.5}, 8, white)
			for v, ease := range family.eases {
				drawEase(dst, paint.Point{X: x + 12, Y: y + 122}, ease, progress, inks[v])
			}
		}
		return nil
	})
	return nil
}

func drawEase(dst *image.RGBA, origin paint.Point, ease tween.Ease, progress float64, ink color.NRGBA) {
	at := func(t float64) paint.Point { return paint.Point{X: origin.X + 92*t, Y: origin.Y - 72*ease(t)} }
	trace := func(end float64) (path []paint.Point) {
		for i := range 47 {
			path = append(path, at(end*float64(i)/46))
		}
		return path
	}
	paint.Stroke(dst, 1, paint.Fade(ink, 0.25), trace(1))
	paint.Stroke(dst, 1.8, ink, trace(progress))
	paint.Dot(dst, at(progress), 3.5, ink)
}
