package clocks

import "math"

// A ratio is a time scale as a fraction.
type ratio struct{ num, den uint64 }

// ratioOf returns the simplest fraction that equals scale but for float error, so 0.3 is exactly 3/10.
// A scale beyond 2⁶² or below its inverse, but for 0, is taken as that limit.
func ratioOf(scale float64) ratio {
	const limitBits = 62
	if scale == 0 {
		return ratio{0, 1}
	}
	scale = min(max(scale, 1.0/(1<<limitBits)), 1<<limitBits)
	_, exponent := math.Frexp(scale)
	shift := max(limitBits-max(exponent, 0), 0)
	a, b := uint64(math.Ldexp(scale, shift)), uint64(1)<<shift

	// Euclid's algorithm on a/b gives the continued fraction, whose convergents are the best fractions of their size.
	older, best := ratio{0, 1}, ratio{1, 0}
	for b != 0 {
		term := a / b
		a, b = b, a%b
		older, best = best, ratio{term*best.num + older.num, term*best.den + older.den}
		if math.Abs(float64(best.num)/float64(best.den)-scale) <= scale*1e-15 {
			break
		}
	}
	return best
}
