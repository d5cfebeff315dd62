package tween

import (
	"math"
	"unsafe"
)

func isInteger[T Number]() bool { return T(1)/2 == 0 }

func isFloat32[T Number]() bool { return !isInteger[T]() && unsafe.Sizeof(T(0)) == 4 }

// toBits and fromBits keep any number in a word, exactly. The bits are those that owners.Variable.Load gives.
// They test T without isInteger and isFloat32, whose calls would keep them from being inlined.
func toBits[T Number](v T) uint64 {
	switch {
	case T(1)/2 == 0:
		return lowBytes(uint64(v), unsafe.Sizeof(v))
	case unsafe.Sizeof(v) == 4:
		return uint64(math.Float32bits(float32(v)))
	}
	return math.Float64bits(float64(v))
}

func fromBits[T Number](bits uint64) T {
	switch {
	case unsafe.Sizeof(T(0)) == 8:
		return *(*T)(unsafe.Pointer(&bits))
	case T(1)/2 == 0:
		return T(bits)
	}
	return T(math.Float32frombits(uint32(bits)))
}

func lowBytes(bits uint64, n uintptr) uint64 { return bits & (math.MaxUint64 >> (64 - 8*n)) }

// lerpNumber returns the number a fraction t of the way from a to b.
func lerpNumber[T Number](a, b T, t float64) T {
	if isInteger[T]() {
		return lerpInteger(a, b, t)
	}
	span := float64(b) - float64(a)
	if !isFinite(span) {
		return lerpFar(a, b, t)
	}
	return T(float64(a) + float64(span*t))
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// nearest returns the T that is nearest to v.
func nearest[T Number](v float64) T {
	if !isInteger[T]() {
		return T(v)
	}
	lowest, highest := limits[T]()
	switch whole := math.Floor(v + 0.5); {
	case whole <= float64(lowest):
		return lowest
	case whole >= float64(highest):
		return highest
	default:
		return T(whole)
	}
}

// lerpFar blends floats whose difference is not finite.
func lerpFar[T Number](a, b T, t float64) T {
	if t == 0 || a == b {
		return a
	}
	return T(float64(float64(a)*(1-t)) + float64(float64(b)*t))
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
	switch offset := float64(distance * t); {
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
	ones := lowBytes(math.MaxUint64, unsafe.Sizeof(T(0)))
	if unsigned := T(ones) > 0; unsigned {
		return 0, T(ones)
	}
	return -T(ones>>1) - 1, T(ones >> 1)
}
