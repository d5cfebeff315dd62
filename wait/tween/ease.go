package tween

import "math"

// An Ease maps progress, from 0 to 1, to how far a value has got. It may overshoot. A nil Ease is [Linear].
//
// The eases here are Robert Penner's, with the constants of easings.net. An In ease starts gently, its Out is that
// played backward, and its InOut is one half of each, but for [InOutBack] and [InOutElastic]. All give exactly 0 and 1
// at the ends, with no jump there: Expo and Elastic are corrected for the 1/1024 that the usual formulas miss.
type Ease func(t float64) float64

// Go may fuse a product with a sum, even across an inlined call, which rounds differently on different processors.
// A conversion forbids that, so in this package each product that can reach a sum stands inside a float64().

func (e Ease) at(t float64) float64 {
	if e == nil {
		return t
	}
	return e(t)
}

func (e Ease) orLinear() Ease {
	if e == nil {
		return Linear
	}
	return e
}

// Linear moves at a constant speed.
func Linear(t float64) float64 { return t }

// Hold stays at the start, and jumps at the end. Use it for the frames of a sprite.
func Hold(t float64) float64 {
	if t < 1 {
		return 0
	}
	return 1
}

// InSine starts along a quarter of a sine wave.
func InSine(t float64) float64 { return 1 - math.Sin((1-t)*math.Pi/2) }

// OutSine ends as [InSine] starts.
func OutSine(t float64) float64 { return 1 - InSine(1-t) }

// InOutSine starts as [InSine] and ends as [OutSine].
func InOutSine(t float64) float64 { return inOut(t, InSine) }

// InQuad starts as t².
func InQuad(t float64) float64 { return float64(t * t) }

// OutQuad ends as [InQuad] starts.
func OutQuad(t float64) float64 { return 1 - InQuad(1-t) }

// InOutQuad starts as [InQuad] and ends as [OutQuad].
func InOutQuad(t float64) float64 { return inOut(t, InQuad) }

// InCubic starts as t³.
func InCubic(t float64) float64 { return float64(t * t * t) }

// OutCubic ends as [InCubic] starts.
func OutCubic(t float64) float64 { return 1 - InCubic(1-t) }

// InOutCubic starts as [InCubic] and ends as [OutCubic].
func InOutCubic(t float64) float64 { return inOut(t, InCubic) }

// InQuart starts as t⁴.
func InQuart(t float64) float64 { return float64(t * t * t * t) }

// OutQuart ends as [InQuart] starts.
func OutQuart(t float64) float64 { return 1 - InQuart(1-t) }

// InOutQuart starts as [InQuart] and ends as [OutQuart].
func InOutQuart(t float64) float64 { return inOut(t, InQuart) }

// InQuint starts as t⁵.
func InQuint(t float64) float64 { return float64(t * t * t * t * t) }

// OutQuint ends as [InQuint] starts.
func OutQuint(t float64) float64 { return 1 - InQuint(1-t) }

// InOutQuint starts as [InQuint] and ends as [OutQuint].
func InOutQuint(t float64) float64 { return inOut(t, InQuint) }

// InExpo starts by doubling ten times.
func InExpo(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 }

// OutExpo ends as [InExpo] starts.
func OutExpo(t float64) float64 { return 1 - InExpo(1-t) }

// InOutExpo starts as [InExpo] and ends as [OutExpo].
func InOutExpo(t float64) float64 { return inOut(t, InExpo) }

// InCirc starts along a quarter of a circle.
func InCirc(t float64) float64 { return 1 - math.Sqrt(max(1-float64(t*t), 0)) }

// OutCirc ends as [InCirc] starts.
func OutCirc(t float64) float64 { return 1 - InCirc(1-t) }

// InOutCirc starts as [InCirc] and ends as [OutCirc].
func InOutCirc(t float64) float64 { return inOut(t, InCirc) }

// InBack starts after pulling back by 10%.
func InBack(t float64) float64 { return back(t, overshoot) }

// OutBack ends as [InBack] starts.
func OutBack(t float64) float64 { return 1 - InBack(1-t) }

// InOutBack pulls back and overshoots by 10% of the whole way, so each half is stronger than [InBack].
func InOutBack(t float64) float64 {
	return inOut(t, func(t float64) float64 { return back(t, overshoot*1.525) })
}

// InElastic starts with a growing swing.
func InElastic(t float64) float64 { return elastic(t, 0.3) }

// OutElastic ends as [InElastic] starts.
func OutElastic(t float64) float64 { return 1 - InElastic(1-t) }

// InOutElastic swings at both ends, each half with a period one and a half times that of [InElastic].
func InOutElastic(t float64) float64 {
	return inOut(t, func(t float64) float64 { return elastic(t, 0.45) })
}

// InBounce starts with growing bounces.
func InBounce(t float64) float64 { return 1 - bounce(1-t) }

// OutBounce ends as [InBounce] starts.
func OutBounce(t float64) float64 { return 1 - InBounce(1-t) }

// InOutBounce starts as [InBounce] and ends as [OutBounce].
func InOutBounce(t float64) float64 { return inOut(t, InBounce) }

func inOut(t float64, in Ease) float64 {
	if t < 0.5 {
		return float64(in(float64(2*t)) / 2)
	}
	return 1 - float64(in(2-float64(2*t))/2)
}

// overshoot makes InBack pull back by 10%.
const overshoot = 1.70158

func back(t, pull float64) float64 { return float64(t*t*t) + float64(pull*t*t*(t-1)) }

// elastic is a cosine of the given period that peaks at 1, within InExpo as its envelope.
func elastic(t, period float64) float64 {
	if t == 0 {
		return 0 // and not -0
	}
	return float64(InExpo(t) * math.Cos((1-t)*2*math.Pi/period))
}

// bounce is a fall to 1 and three rebounds, each a quarter as high as the last and half as long.
func bounce(t float64) float64 {
	x := float64(t * 2.75) // in units of the fall's time
	arc := func(middle, height float64) float64 { return 1 - height + float64((x-middle)*(x-middle)) }
	switch {
	case x < 1:
		return float64(x * x)
	case x < 2:
		return arc(1.5, 1.0/4)
	case x < 2.5:
		return arc(2.25, 1.0/16)
	}
	return arc(2.625, 1.0/64)
}
