package main

import (
	"image"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/examples/preview/anim"
)

// patrol has a spring, a shake and a walk to tune.
func patrol(st *preview.Stage) error {
	p := anim.NewPatrol(st.Group, st.Sheet(),
		anim.Vec{X: 70, Y: 290}, anim.Vec{X: 220, Y: 290}, anim.Vec{X: 220, Y: 130}, anim.Vec{X: 380, Y: 130},
		anim.Vec{X: 380, Y: 250}, anim.Vec{X: 500, Y: 250})
	st.Play(p.Run()).Named("patrol")
	st.Action("quake", p.Quake)
	st.Watch("drone's y", &p.DroneY.Value)
	st.Watch("gong", &p.Gong.Value)
	st.Watch("tremor", &p.Tremor.X)
	st.Draw(func(dst *image.RGBA) error {
		drawPatrol(dst, p)
		return nil
	})
	return nil
}

func drawPatrol(dst *image.RGBA, p *anim.Patrol) {
	shaken := func(x, y float64) paint.Point { return paint.Point{X: x + p.Tremor.X, Y: y + p.Tremor.Y} }
	paint.Backdrop(dst, night, dusk)
	var path []paint.Point
	for _, corner := range p.Path {
		path = append(path, shaken(corner.X, corner.Y))
	}
	paint.Stroke(dst, 6, paint.Fade(white, 0.15), path)

	guard, drone, gong := shaken(p.Guard.X, p.Guard.Y), shaken(p.DroneX.Value, p.DroneY.Value-56), shaken(546+p.Gong.Value, 250)
	paint.Stroke(dst, 1.5, paint.Fade(white, 0.5), []paint.Point{guard, drone}, []paint.Point{shaken(546, 90), gong})
	paint.Dot(dst, gong, 30, inks[0])
	paint.Dot(dst, guard, 16, inks[1])
	paint.Dot(dst, drone, 9, inks[2])
}
