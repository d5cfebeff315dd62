package tween

import (
	"fmt"
	"math"
	"slices"
)

// Curve returns a smooth path through the points, for [Along]. It is a centripetal Catmull-Rom spline, which makes no
// loop or cusp between two points, in straight legs that stay within a thousandth of its length of the true curve.
//
// A point that repeats the one before is left out. If the last point is the first, the path is closed smoothly.
// Integer coordinates round to nearest, so use floats for a slow walk. V is as for [Move]. A point that is not finite panics.
func Curve[V ~struct{ X, Y N }, N Number](points ...V) []V {
	var kept []V
	var knots []vector
	for i, v := range points {
		at := vector{float64(point[N](v).X), float64(point[N](v).Y)}
		if !isFinite(at.times(16).length()) { // with room for the differences between points
			panic(fmt.Sprintf("tween.Curve: point %d is %v: pass finite points", i, point[N](v)))
		}
		if i == 0 || at.minus(knots[len(knots)-1]).length() > 0 {
			kept, knots = append(kept, v), append(knots, at)
		}
	}
	if len(kept) < 3 {
		return kept
	}
	knots = withNeighbours(knots)
	path := []V{kept[0]}
	for i, end := range kept[1:] {
		a := newArc(knots[i], knots[i+1], knots[i+2], knots[i+3])
		legs := a.legs()
		for leg := 1; leg < legs; leg++ {
			at := a.at(float64(leg) / float64(legs))
			path = append(path, V(point[N]{nearest[N](at.x), nearest[N](at.y)}))
		}
		path = append(path, end)
	}
	return slices.Compact(path)
}

// withNeighbours adds a point before the first and one after the last, which give the ends their directions.
func withNeighbours(knots []vector) []vector {
	last := len(knots) - 1
	before, after := knots[last-1], knots[1]
	if knots[0] != knots[last] {
		before, after = knots[0].times(2).minus(knots[1]), knots[last].times(2).minus(knots[last-1])
	}
	return slices.Concat([]vector{before}, knots, []vector{after})
}

// An arc is the curve between two points, as the four points of a cubic Bézier.
type arc [4]vector

func newArc(before, from, to, after vector) arc {
	return arc{from, from.plus(handle(before, from, to)), to.plus(handle(after, to, from)), to}
}

// handle returns the offset of the control point with which the curve leaves at for next.
// Centripetal means that each leg takes the square root of its length as its time.
func handle(previous, at, next vector) vector {
	in, out := at.minus(previous), next.minus(at)
	timeIn, timeOut := math.Sqrt(in.length()), math.Sqrt(out.length())
	if timeIn == 0 { // a neighbour too near for a float to tell apart
		return out.times(1.0 / 3)
	}
	velocity := in.times(timeOut / timeIn).plus(out.times(timeIn / timeOut)).times(1 / (timeIn + timeOut))
	return velocity.times(timeOut / 3)
}

// legs returns how many keep within half a thousandth of the arc's own length, so that a long path is as smooth as a
// short one. A leg strays by at most an eighth of the largest second derivative, times the square of its share.
func (a arc) legs() int {
	bend := func(i int) float64 { return a[i].minus(a[i+1]).minus(a[i+1].minus(a[i+2])).length() }
	tolerance := a[3].minus(a[0]).length() / 2000
	return int(math.Ceil(math.Sqrt(6 * max(bend(0), bend(1)) / 8 / tolerance)))
}

func (a arc) at(t float64) vector {
	for points := 3; points > 0; points-- {
		for i := range points {
			a[i] = a[i].plus(a[i+1].minus(a[i]).times(t))
		}
	}
	return a[0]
}

type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(k float64) vector { return vector{float64(v.x * k), float64(v.y * k)} }
func (v vector) length() float64        { return hypot(v.x, v.y) }
