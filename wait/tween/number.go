package tween

import (
	"math"
	"reflect"
	"time"

	"golang.org/x/exp/constraints"

	"github.com/coframe/coframe/wait"
)

// Number is any integer or floating-point type.
type Number interface {
	constraints.Integer | constraints.Float
}

// To moves *p from where it is to the target, over d. A nil ease is [Linear].
// An integer rounds to nearest, and saturates at its type's limits where the ease overshoots.
func To[T Number](p *T, to T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("To", p)
	mustBeNumber("To", to)
	return fromCurrent(p, func(from T) wait.Instruction { return numbers(p, from, to, d, e) })
}

// FromTo is [To] from a given start, which it writes when it begins, and not before.
func FromTo[T Number](p *T, from, to T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("FromTo", p)
	mustBeNumber("FromTo", from)
	mustBeNumber("FromTo", to)
	return numbers(p, from, to, d, e)
}

func mustBeNumber[T Number](call string, v T) {
	if math.IsNaN(float64(v)) {
		panic("tween." + call + ": given a NaN: check the arithmetic that gave it")
	}
}

func numbers[T Number](p *T, from, to T, d time.Duration, e Ease) wait.Instruction {
	if half := T(1) / 2; half == 0 {
		return between(p, from, to, d, e, lerpInteger[T])
	}
	start, span := float64(from), float64(to)-float64(from)
	if math.IsInf(span, 0) || math.IsNaN(span) {
		return between(p, from, to, d, e, lerpFar[T])
	}
	// The common case is written out, as it is a call less on each frame.
	return wait.Over(d, func(progress float64) {
		if progress == 1 {
			*p = to
		} else {
			*p = T(start + span*e.at(progress))
		}
	})
}

// lerpFar blends floats whose difference is not finite.
func lerpFar[T Number](a, b T, t float64) T {
	if t == 0 || a == b {
		return a
	}
	return T(float64(a)*(1-t) + float64(b)*t)
}

// lerpInteger counts in uint64 from the nearer end, since a float64 cannot hold every 64-bit integer.
func lerpInteger[T Number](a, b T, t float64) T {
	if t > 0.5 {
		a, b, t = b, a, 1-t
	}
	distance := float64(gap(min(a, b), max(a, b)))
	if b < a {
		distance = -distance
	}
	lowest, highest := limits[T]()
	switch offset := distance * t; {
	case offset > 0:
		return T(uint64(a) + atMost(math.Floor(offset+0.5), gap(a, highest)))
	case offset < 0:
		return T(uint64(a) - atMost(math.Ceil(-offset-0.5), gap(lowest, a)))
	}
	return a
}

// gap returns high-low for integers, which always fits.
func gap[T Number](low, high T) uint64 { return uint64(high) - uint64(low) }

func atMost(whole float64, limit uint64) uint64 {
	if whole >= float64(limit) {
		return limit
	}
	return uint64(whole)
}

func limits[T Number]() (lowest, highest T) {
	ones := uint64(math.MaxUint64) >> (64 - reflect.TypeFor[T]().Bits())
	if unsigned := T(ones) > 0; unsigned {
		return 0, T(ones)
	}
	return -T(ones>>1) - 1, T(ones >> 1)
}
