package tween

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/coframe/coframe/internal/easing"
)

// ParseEase returns the ease that text names. Sheets and the preview read the same texts.
//
//   - A name from this package, in any letter case, with or without "ease" before it: OutBack, easeOutBack.
//   - Back with its overshoot, or Elastic with its amplitude and period, in any direction: OutBack(3), InElastic(1.5, 0.4).
//     The plain ones have 1.70158, and 1 and 0.3 (0.45 for InOutElastic). An amplitude under 1 counts as 1.
//   - One of CSS's easing functions, with the values that CSS gives it from 0 to 1: ease-in-out, step-start,
//     cubic-bezier(0.3, 1.3, 0.5, 1), steps(4, jump-none), linear(0, 0.25 75%, 1). There is no calc(),
//     and a linear() has at most 10,000 stops.
//
// Some of CSS's do not run from 0 to 1. A tween still ends exactly on its target. An error names the cause.
func ParseEase(text string) (Ease, error) {
	form, err := easing.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("tween.ParseEase(%.80q): %w", text, err)
	}
	if named, ok := namedEases[form.Name]; ok && len(form.Numbers) == 0 {
		return named, nil
	}
	return easing.Label(form.String(), curveOf(form)), nil
}

func curveOf(form easing.Form) Ease {
	if meaning, ok := easing.Keywords[form.Name]; ok {
		form = meaning
	}
	switch p := form.Numbers; form.Name {
	case easing.CubicBezier:
		return CubicBezier(p[0], p[1], p[2], p[3])
	case easing.Steps:
		return newSteps(p[0], form.Position).at
	case easing.Linear:
		return newLinear(form.Stops)
	}
	return newTuned(form.Name, form.Numbers).at
}

var namedEases = map[string]Ease{
	"Linear": Linear, "Hold": Hold,
	"InSine": InSine, "OutSine": OutSine, "InOutSine": InOutSine,
	"InQuad": InQuad, "OutQuad": OutQuad, "InOutQuad": InOutQuad,
	"InCubic": InCubic, "OutCubic": OutCubic, "InOutCubic": InOutCubic,
	"InQuart": InQuart, "OutQuart": OutQuart, "InOutQuart": InOutQuart,
	"InQuint": InQuint, "OutQuint": OutQuint, "InOutQuint": InOutQuint,
	"InExpo": InExpo, "OutExpo": OutExpo, "InOutExpo": InOutExpo,
	"InCirc": InCirc, "OutCirc": OutCirc, "InOutCirc": InOutCirc,
	"InBack": InBack, "OutBack": OutBack, "InOutBack": InOutBack,
	"InElastic": InElastic, "OutElastic": OutElastic, "InOutElastic": InOutElastic,
	"InBounce": InBounce, "OutBounce": OutBounce, "InOutBounce": InOutBounce,
}

// easeIDs numbers the named eases from 1, by the address of their code.
var easeIDs = func() map[uintptr]uint8 {
	ids := map[uintptr]uint8{}
	for _, e := range namedEases {
		ids[reflect.ValueOf(e).Pointer()] = uint8(len(ids) + 1)
	}
	return ids
}()

// id returns the instr.Run.EaseID of e.
func (e Ease) id() uint8 { return easeIDs[reflect.ValueOf(e).Pointer()] }

// A tuned is a Back or Elastic ease with numbers of the user's own.
type tuned struct {
	in           Ease
	starts, ends bool // whether the curve has the shape of in at its start, and mirrored at its end
}

func newTuned(name string, p []float64) tuned {
	e := tuned{starts: strings.HasPrefix(name, "In"), ends: strings.Contains(name, "Out")}
	if strings.HasSuffix(name, "Back") {
		pull := p[0]
		if e.starts && e.ends {
			pull *= 1.525 // as in InOutBack
		}
		e.in = func(t float64) float64 { return back(t, pull) }
		return e
	}
	// A sine beside the cosine raises the amplitude, and leaves the end at exactly 1.
	sine, period := math.Sqrt(max(float64(p[0]*p[0])-1, 0)), p[1]
	e.in = func(t float64) float64 {
		return elastic(t, period) - float64(sine*InExpo(t)*math.Sin((1-t)*2*math.Pi/period))
	}
	return e
}

func (e tuned) at(t float64) float64 {
	switch {
	case e.starts && e.ends:
		return inOut(t, e.in)
	case e.starts:
		return e.in(t)
	}
	return 1 - e.in(1-t)
}
