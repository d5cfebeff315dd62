package main

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// A tile shows three curves, as tween.ParseEase reads them.
type tile struct {
	name  string
	texts [3]string
}

func family(name string) tile {
	return tile{name, [3]string{"In" + name, "Out" + name, "InOut" + name}}
}

var tiles = []tile{
	family("Sine"), family("Quad"), family("Cubic"), family("Quart"), family("Quint"),
	family("Expo"), family("Circ"), family("Back"), family("Elastic"), family("Bounce"),
	{"CSS ease", [3]string{"ease-in", "ease-out", "ease-in-out"}},
	{"CSS steps", [3]string{"steps(4)", "steps(4, jump-start)", "steps(3, jump-both)"}},
	{"Your own", [3]string{"InBack(3)", "OutElastic(1, 0.6)", "linear(0, 0.5 30% 70%, 1)"}},
}

var (
	variants = [3]string{"In", "Out", "In out"}
	inks     = [3]color.NRGBA{{R: 255, G: 122, B: 89, A: 255}, {R: 95, G: 214, B: 168, A: 255}, {R: 122, G: 162, B: 255, A: 255}}
)

const plotWidth, plotHeight = 92, 46

// gallery traces every ease, and shows the motions that need more than an ease.
func gallery(st *preview.Stage) error {
	eases := make([][3]tween.Ease, len(tiles))
	for i, t := range tiles {
		for v, text := range t.texts {
			var err error
			if eases[i][v], err = tween.ParseEase(text); err != nil {
				return err
			}
		}
	}
	var progress float64
	var springs springRace
	var hunt pursuit
	length := st.Duration("length", 2*time.Second)
	st.Play(wait.Sequence(
		wait.All(tween.To(&progress, 1, length, tween.Linear), wait.Timeout(nil, length, wait.All(springs.play(length), hunt.play(length)))),
		wait.Seconds(0.5),
	)).Named("sweep")
	st.Watch("progress", &progress)
	st.Draw(func(dst *image.RGBA) error {
		paint.Backdrop(dst, night, paint.Mix(night, dusk, 0.5))
		for v, name := range variants {
			paint.Text(dst, name, paint.Point{X: 190 + float64(v)*110, Y: 12}, 10, inks[v])
		}
		for i, t := range tiles {
			origin := drawTile(dst, i, t.name)
			for v, ease := range eases[i] {
				drawEase(dst, origin, ease, progress, inks[v])
			}
		}
		springs.draw(dst, drawTile(dst, len(tiles), "Springs"))
		hunt.draw(dst, drawTile(dst, len(tiles)+1, "Curve Chase"))
		return nil
	})
	return nil
}

// drawTile returns the origin of the tile's plot, at its bottom left.
func drawTile(dst *image.RGBA, place int, name string) paint.Point {
	x, y := 14+float64(place%5)*124, 32+float64(place/5)*108
	paint.Box(dst, x, y, 116, 102, 8, paint.Fade(white, 0.06))
	paint.Text(dst, name, paint.Point{X: x + 10.5, Y: y + 8.5}, 8, white)
	return paint.Point{X: x + 12, Y: y + 83}
}

func drawEase(dst *image.RGBA, origin paint.Point, ease tween.Ease, progress float64, ink color.NRGBA) {
	at := func(t float64) paint.Point {
		return paint.Point{X: origin.X + plotWidth*t, Y: origin.Y - plotHeight*ease(t)}
	}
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

// A springRace is a spring that swings, one that does not, and one that creeps.
type springRace [3]tween.Spring

func (r *springRace) play(length time.Duration) wait.Instruction {
	var steps []wait.Instruction
	for i, bounce := range []float64{0.65, 0, -0.6} {
		r[i] = tween.Spring{Period: length / 3, Bounce: bounce}
		steps = append(steps, r[i].To(1))
	}
	return wait.All(steps...)
}

func (r *springRace) draw(dst *image.RGBA, origin paint.Point) {
	for i := range r {
		from := paint.Point{X: origin.X, Y: origin.Y - plotHeight + float64(i)*plotHeight/2}
		paint.Stroke(dst, 1, paint.Fade(inks[i], 0.25), []paint.Point{from, {X: from.X + 70, Y: from.Y}})
		paint.Dot(dst, paint.Point{X: from.X + 70*r[i].Value, Y: from.Y}, 3.5, inks[i])
	}
}

// A pursuit is a bee that goes along a Curve, and a bird that chases it and turns the short way meanwhile.
type pursuit struct {
	bee, bird paint.Point
	heading   float64
}

var beeline = tween.Curve([]paint.Point{{X: 0, Y: -40}, {X: 45, Y: -52}, {X: 90, Y: -30}, {X: 60, Y: 0}, {X: 30, Y: -20}}...)

func (p *pursuit) play(length time.Duration) wait.Instruction {
	p.bird, p.heading = paint.Point{Y: 5}, 1.7*math.Pi
	return wait.All(
		tween.Along(&p.bee, nil, 180/max(length.Seconds(), 0.01), beeline...),
		tween.Chase(&p.bird, func() paint.Point { return p.bee }, length, tween.InOutQuad),
		tween.Turn(&p.heading, 0.1*math.Pi, 2*math.Pi, length, tween.InOutQuad),
	)
}

func (p *pursuit) draw(dst *image.RGBA, origin paint.Point) {
	place := func(at paint.Point) paint.Point { return paint.Point{X: origin.X + at.X, Y: origin.Y + at.Y} }
	var path []paint.Point
	for _, at := range beeline {
		path = append(path, place(at))
	}
	bird := place(p.bird)
	paint.Stroke(dst, 1, paint.Fade(inks[0], 0.25), path)
	paint.Dot(dst, place(p.bee), 3.5, inks[0])
	paint.Dot(dst, bird, 3.5, inks[1])
	paint.Stroke(dst, 1.8, inks[1], []paint.Point{bird, {X: bird.X + 10*math.Cos(p.heading), Y: bird.Y + 10*math.Sin(p.heading)}})
}
