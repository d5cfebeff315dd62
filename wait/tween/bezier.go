package tween

import (
	"fmt"
	"math"
)

// CubicBezier returns the ease of CSS's cubic-bezier(): the curve from (0, 0) to (1, 1) with the given control
// points, read as y at x = t. It gives 0 below 0 and 1 above 1, where CSS would go on along a tangent.
//
// It panics unless x1 and x2 are from 0 to 1 and y1 and y2 are finite.
func CubicBezier(x1, y1, x2, y2 float64) Ease {
	within := func(v, low, high float64) bool { return v >= low && v <= high }
	finite := func(v float64) bool { return within(v, -math.MaxFloat64, math.MaxFloat64) }
	if !within(x1, 0, 1) || !within(x2, 0, 1) || !finite(y1) || !finite(y2) {
		panic(fmt.Sprintf("tween.CubicBezier(%v, %v, %v, %v): pass x1 and x2 from 0 to 1, and finite y1 and y2",
			x1, y1, x2, y2))
	}
	return func(t float64) float64 {
		if t <= 0 || t >= 1 {
			return min(max(t, 0), 1)
		}
		return bezier(y1, y2, solveBezier(x1, x2, t))
	}
}

// bezier returns one coordinate of the curve at the parameter u.
func bezier(p1, p2, u float64) float64 {
	v := 1 - u
	return float64(3*u*v*(float64(v*p1)+float64(u*p2))) + float64(u*u*u)
}

// solveBezier returns the parameter at which the curve reaches x. It takes Newton's steps
// while they stay within what is known of the answer, and halves that range where the curve is too steep for them.
func solveBezier(x1, x2, x float64) float64 {
	low, high, u := 0.0, 1.0, x
	for range 100 {
		miss := bezier(x1, x2, u) - x
		switch {
		case miss == 0:
			return u
		case miss < 0:
			low = u
		default:
			high = u
		}
		v := 1 - u
		next := u - miss/(3*(float64(v*v*x1)+float64(2*u*v*(x2-x1))+float64(u*u*(1-x2))))
		if math.Abs(next-u) < 1e-12 {
			return next
		}
		u = float64((low + high) / 2)
		if next > low && next < high {
			u = next
		}
	}
	return u
}
