package clocks

import (
	"math"
	"math/bits"
	"time"
)

// An instant is a reading of a clock, or a span between two, and is never negative.
//
// It keeps the fraction of a nanosecond, because a sixtieth of a second has one. If that were dropped,
// a pause or a change of scale could leave a timer one nanosecond, and so one whole tick, late.
type instant struct {
	ns       int64
	fraction float64 // in [0, 1)
}

// never is where a clock saturates, after about 292 years. No timer fires there.
var never = instant{ns: math.MaxInt64}

// noise is the largest difference between fractions that is taken for rounding error.
const noise = 1e-7

// normal returns the instant ns+fraction, with its fraction brought into [0, 1). The fraction given must be above -1.
func normal(ns uint64, fraction float64) instant {
	if fraction == 0 {
		return instant{ns: int64(min(ns, math.MaxInt64))}
	}
	whole := math.Floor(fraction + noise)
	fraction -= whole
	if fraction < noise {
		fraction = 0
	}
	if whole < 0 {
		ns--
	} else {
		ns = min(ns, math.MaxInt64) + uint64(whole)
	}
	if ns >= math.MaxInt64 {
		return never
	}
	return instant{int64(ns), fraction}
}

func (a instant) before(b instant) bool {
	return a.ns < b.ns || a.ns == b.ns && a.fraction < b.fraction-noise
}

func (a instant) plus(b instant) instant {
	return normal(uint64(a.ns)+uint64(b.ns), a.fraction+b.fraction)
}

// since returns a-b, or 0 if that is negative.
func (a instant) since(b instant) instant {
	if !b.before(a) {
		return instant{}
	}
	return normal(uint64(a.ns-b.ns), a.fraction-b.fraction)
}

// times returns a*num/den. The whole nanoseconds go through 128 bits, so none is lost however old the clock.
func (a instant) times(num, den uint64) instant {
	if num == den {
		return a
	}
	high, low := bits.Mul64(uint64(a.ns), num)
	if high >= den {
		return never
	}
	ns, rest := bits.Div64(high, low, den)
	carried := float64(a.fraction * float64(num)) // the conversion keeps it from being fused with the sum
	return normal(ns, (float64(rest)+carried)/float64(den))
}

func latest(a, b instant) instant {
	if a.before(b) {
		return b
	}
	return a
}

func (a instant) roundedUp() time.Duration {
	if a.fraction > 0 {
		return time.Duration(a.ns + 1)
	}
	return time.Duration(a.ns)
}

// tickLength returns dt, with the remainder put back where dt is time.Second/rate.
func tickLength(dt time.Duration) instant {
	if dt >= time.Millisecond && dt <= time.Second {
		if rate := time.Second / dt; time.Second/rate == dt {
			return instant{int64(dt), float64(time.Second%rate) / float64(rate)}
		}
	}
	return instant{ns: int64(dt)}
}
