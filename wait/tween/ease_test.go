package tween_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/wait/tween"
)

func TestEases(t *testing.T) {
	// Each family has In, Out and InOut, and then the usual formulas' In(0.7) and InOut(0.35).
	for name, family := range map[string]struct {
		eases     [3]tween.Ease
		in, inOut float64
	}{
		"Sine":    {[3]tween.Ease{tween.InSine, tween.OutSine, tween.InOutSine}, 0.546010, 0.273005},
		"Quad":    {[3]tween.Ease{tween.InQuad, tween.OutQuad, tween.InOutQuad}, 0.49, 0.245},
		"Cubic":   {[3]tween.Ease{tween.InCubic, tween.OutCubic, tween.InOutCubic}, 0.343, 0.1715},
		"Quart":   {[3]tween.Ease{tween.InQuart, tween.OutQuart, tween.InOutQuart}, 0.2401, 0.12005},
		"Quint":   {[3]tween.Ease{tween.InQuint, tween.OutQuint, tween.InOutQuint}, 0.16807, 0.084035},
		"Expo":    {[3]tween.Ease{tween.InExpo, tween.OutExpo, tween.InOutExpo}, 0.125, 0.0625},
		"Circ":    {[3]tween.Ease{tween.InCirc, tween.OutCirc, tween.InOutCirc}, 0.285857, 0.142929},
		"Back":    {[3]tween.Ease{tween.InBack, tween.OutBack, tween.InOutBack}, 0.092868, -0.019226},
		"Elastic": {[3]tween.Ease{tween.InElastic, tween.OutElastic, tween.InOutElastic}, 0.125, -0.03125},
		"Bounce":  {[3]tween.Ease{tween.InBounce, tween.OutBounce, tween.InOutBounce}, 0.319375, 0.159688},
	} {
		t.Run(name, func(t *testing.T) {
			tolerance := 1e-6
			if name == "Expo" || name == "Elastic" {
				tolerance = 1.0 / 1024
			}
			in, out, inOut := family.eases[0], family.eases[1], family.eases[2]
			assert.InDelta(t, family.in, in(0.7), tolerance)
			assert.InDelta(t, 1-family.in, out(0.3), tolerance)
			assert.InDelta(t, family.inOut, inOut(0.35), tolerance)
			assert.InDelta(t, 1-family.inOut, inOut(0.65), tolerance)
			for _, ease := range family.eases {
				assert.Equal(t, []uint64{0, math.Float64bits(1)}, []uint64{math.Float64bits(ease(0)), math.Float64bits(ease(1))})
				for i := range 1100 { // no jump, at the ends or where pieces meet
					at := float64(i) / 1100
					require.InDelta(t, ease(at), ease(at+1e-13), 1e-6)
					require.InDelta(t, ease(1-at), ease(1-at-1e-13), 1e-6)
				}
			}
		})
	}
}

func TestCubicBezierPassesThroughItsCurve(t *testing.T) {
	unit := rapid.Map(rapid.IntRange(0, 100), func(n int) float64 { return float64(n) / 100 })
	rapid.Check(t, func(t *rapid.T) {
		x1, x2 := unit.Draw(t, "x1"), unit.Draw(t, "x2")
		y1, y2 := 4*unit.Draw(t, "y1")-2, 4*unit.Draw(t, "y2")-1
		ease := tween.CubicBezier(x1, y1, x2, y2)
		for i := range 201 {
			u := float64(i) / 200
			at := func(p1, p2 float64) float64 { return 3*(1-u)*(1-u)*u*p1 + 3*(1-u)*u*u*p2 + u*u*u }
			require.InDelta(t, at(y1, y2), ease(at(x1, x2)), 1e-6, u)
		}
	})
	// This curve stands upright at its middle.
	assert.InDelta(t, 0.5, tween.CubicBezier(1, 0, 0, 1)(0.5), 1e-6)
	assert.InDelta(t, 0.8024033876, tween.CubicBezier(0.25, 0.1, 0.25, 1)(0.5), 1e-6, "CSS's ease")
}
