package tween

import (
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// An oscillator is a spring at one instant, measured from where it would rest.
type oscillator struct{ x, v, omega, zeta float64 }

func (s *Spring) oscillator(x, v float64) oscillator {
	zeta := 1 - s.Bounce
	if s.Bounce < 0 {
		zeta = 1 / (1 + s.Bounce)
	}
	return oscillator{x, v, 2 * math.Pi / s.Period.Seconds(), zeta}
}

// after returns x and v, t seconds later.
func (o oscillator) after(t float64) (x, v float64) {
	decay := float64(o.zeta * o.omega)
	cos, sin, slowest := 1.0, t, decay // the limits at critical damping
	switch root := math.Sqrt(math.Abs(1 - float64(o.zeta*o.zeta))); {
	case o.zeta < 1:
		sin, cos = math.Sincos(o.omega * root * t)
		sin /= o.omega * root
	case o.zeta > 1: // cosh and sinh, with their growth moved into the fade, since alone they would overflow
		faded := math.Expm1(-2 * o.omega * root * t)
		cos, sin, slowest = 1+float64(faded/2), -faded/(2*o.omega*root), o.omega/(o.zeta+root)
	}
	fade := math.Exp(-slowest * t)
	x = float64(o.x*cos) + float64((o.v+float64(decay*o.x))*sin)
	v = float64(o.v*cos) - float64((float64(o.omega*o.omega*o.x)+float64(decay*o.v))*sin)
	return float64(fade * x), float64(fade * v)
}

// settlingTime finds the deadline by halving, which works since damping never lets the amplitude grow.
func (o oscillator) settlingTime() int64 {
	amplitude := math.Hypot(o.x, o.v/o.omega)
	if amplitude == 0 {
		return 0
	}
	o.x, o.v = o.x/amplitude, o.v/amplitude
	settled := func(ns int64) bool {
		x, v := o.after(float64(ns) / 1e9)
		return hypot(x, v/o.omega) <= 1e-3
	}
	early, late := int64(0), int64(time.Second)
	for !settled(late) && late < instr.Never/2 {
		early, late = late, 2*late
	}
	for late-early > 1 {
		if middle := early + (late-early)/2; settled(middle) {
			late = middle
		} else {
			early = middle
		}
	}
	return late
}
