package tween

import (
	"math"
	"slices"
	"sort"

	"github.com/coframe/coframe/internal/easing"
)

// The curves of CSS's steps() and linear(), from CSS Easing Functions Level 2. Outside 0 to 1 they keep their end values.

// unit clamps t to the range from 0 to 1.
func unit(t float64) float64 {
	if t > 0 { // and so not NaN
		return min(t, 1)
	}
	return 0
}

// steps is a curve of count equal intervals and jumps equal rises. atStart is 1 if the first rise is at time 0.
type steps struct{ count, jumps, atStart float64 }

func newSteps(count float64, position string) steps {
	switch position {
	case "jump-start", "start":
		return steps{count, count, 1}
	case "jump-none":
		return steps{count, count - 1, 0}
	case "jump-both":
		return steps{count, count + 1, 1}
	}
	return steps{count, count, 0}
}

func (s steps) at(t float64) float64 {
	// A frame's time is rounded down to a nanosecond. With no allowance for that, a step that
	// falls on a frame would show a frame late, and a sprite of one frame not at all.
	const allowance = 1e-7
	passed := s.count
	if t < 1 {
		passed = min(math.Floor(float64(unit(t)*s.count)+min(allowance*s.count, 0.5)), s.count-1)
	}
	return min(passed+s.atStart, s.jumps) / s.jumps
}

func newLinear(stops []easing.Stop) Ease {
	if slices.ContainsFunc(stops, func(s easing.Stop) bool { return len(s.Percents) > 0 }) {
		return placeStops(stops).at
	}
	even := make(samples, len(stops))
	for i, stop := range stops {
		even[i] = stop.Value
	}
	return even.at
}

// samples are a linear() with no percentages, which needs no search.
type samples []float64

func (s samples) at(t float64) float64 {
	last := len(s) - 1
	if t >= 1 {
		return s[last]
	}
	place := float64(unit(t) * float64(last))
	i := min(int(place), last-1)
	return lerpNumber(s[i], s[i+1], place-float64(i))
}

// A linear has the corners of its curve, in order: X is the time, and Y the value.
type linear []point[float64]

// placeStops gives each stop a time. None is earlier than the one before, and those with no percentage are spread evenly.
func placeStops(stops []easing.Stop) (l linear) {
	placed := -1 // the index of the last corner that has been given its time
	for i, stop := range stops {
		percents := stop.Percents
		switch {
		case len(percents) > 0:
		case i == 0:
			percents = []float64{0}
		case i == len(stops)-1:
			percents = []float64{100}
		default:
			l = append(l, point[float64]{Y: stop.Value})
		}
		for _, percent := range percents {
			x := percent / 100
			if placed >= 0 {
				x = max(x, l[placed].X)
			}
			for j := placed + 1; j < len(l); j++ {
				l[j].X = lerpNumber(l[placed].X, x, float64(j-placed)/float64(len(l)-placed))
			}
			placed, l = len(l), append(l, point[float64]{x, stop.Value})
		}
	}
	return l
}

// at extends the first or the last segment where the stops do not reach 0% or 100%.
func (l linear) at(t float64) float64 {
	t = unit(t)
	next := sort.Search(len(l), func(i int) bool { return l[i].X > t })
	next = min(max(next, 1), len(l)-1)
	from, to := l[next-1], l[next]
	if from.X == to.X || t == to.X || from.Y == to.Y {
		return to.Y
	}
	along := min(max((t-from.X)/(to.X-from.X), -math.MaxFloat64), math.MaxFloat64)
	return min(max(lerpNumber(from.Y, to.Y, along), -math.MaxFloat64), math.MaxFloat64)
}
