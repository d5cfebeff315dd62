package sheet

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/coframe/coframe/wait/tween"
)

// An Ease is a curve, and the one text that a file has for it.
type Ease struct {
	Text string
	Func tween.Ease
}

// Linear is the ease of a key that has none.
var Linear = Ease{"Linear", tween.Linear}

// Eases are those that have names.
var Eases = []Ease{
	Linear, {"Hold", tween.Hold},
	{"InSine", tween.InSine}, {"OutSine", tween.OutSine}, {"InOutSine", tween.InOutSine},
	{"InQuad", tween.InQuad}, {"OutQuad", tween.OutQuad}, {"InOutQuad", tween.InOutQuad},
	{"InCubic", tween.InCubic}, {"OutCubic", tween.OutCubic}, {"InOutCubic", tween.InOutCubic},
	{"InQuart", tween.InQuart}, {"OutQuart", tween.OutQuart}, {"InOutQuart", tween.InOutQuart},
	{"InQuint", tween.InQuint}, {"OutQuint", tween.OutQuint}, {"InOutQuint", tween.InOutQuint},
	{"InExpo", tween.InExpo}, {"OutExpo", tween.OutExpo}, {"InOutExpo", tween.InOutExpo},
	{"InCirc", tween.InCirc}, {"OutCirc", tween.OutCirc}, {"InOutCirc", tween.InOutCirc},
	{"InBack", tween.InBack}, {"OutBack", tween.OutBack}, {"InOutBack", tween.InOutBack},
	{"InElastic", tween.InElastic}, {"OutElastic", tween.OutElastic}, {"InOutElastic", tween.InOutElastic},
	{"InBounce", tween.InBounce}, {"OutBounce", tween.OutBounce}, {"InOutBounce", tween.InOutBounce},
}

// ErrUnknownEase is the error for a name that no ease has.
var ErrUnknownEase = errors.New("write a name such as OutBack, or cubic-bezier(x1, y1, x2, y2), or linear(0, …, 1)")

// ParseEase reads a name in any case, a cubic-bezier() or a linear().
func ParseEase(text string) (Ease, error) {
	function, rest, isCall := strings.Cut(text, "(")
	function = strings.ToLower(strings.TrimSpace(function))
	if !isCall {
		if i := slices.IndexFunc(Eases, func(e Ease) bool { return strings.EqualFold(e.Text, function) }); i >= 0 {
			return Eases[i], nil
		}
		return Ease{}, ErrUnknownEase
	}
	arguments, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	numbers, err := ParseNumbers(arguments)
	switch {
	case !closed || err != nil:
		return Ease{}, errors.New("write finite numbers between the brackets, with commas between them")
	case function == "cubic-bezier":
		return Bezier(numbers)
	case function == "linear" && len(numbers) >= 2:
		return sampled(numbers), nil
	}
	return Ease{}, ErrUnknownEase
}

// Bezier returns the ease of x1, y1, x2 and y2, which must be finite.
func Bezier(p []float64) (Ease, error) {
	if len(p) != 4 || min(p[0], p[2]) < 0 || max(p[0], p[2]) > 1 {
		return Ease{}, errors.New("write cubic-bezier(x1, y1, x2, y2), with x1 and x2 from 0 to 1")
	}
	return Ease{call("cubic-bezier", p), tween.CubicBezier(p[0], p[1], p[2], p[3])}, nil
}

// sampled returns the ease that runs straight between evenly spaced samples.
func sampled(samples []float64) Ease {
	return Ease{call("linear", samples), func(t float64) float64 {
		last := len(samples) - 1
		if !(t > 0) {
			return samples[0]
		}
		if t >= 1 {
			return samples[last]
		}
		at := float64(t * float64(last))
		i := min(int(at), last-1)
		return samples[i] + float64((samples[i+1]-samples[i])*(at-float64(i)))
	}}
}

func call(function string, arguments []float64) string {
	words := make([]string, len(arguments))
	for i, v := range arguments {
		words[i] = FormatNumber(v)
	}
	return fmt.Sprintf("%s(%s)", function, strings.Join(words, ", "))
}

// Samples returns the curve of e at even steps. One that is not finite is given as 0.
func Samples(e tween.Ease) []float64 {
	const segments = 64
	if e == nil {
		e = tween.Linear
	}
	curve := make([]float64, segments+1)
	for i := range curve {
		if y := e(float64(i) / segments); Finite(y) {
			curve[i] = y
		}
	}
	return curve
}

var namedCurves = sync.OnceValue(func() (curves [][]float64) {
	for _, e := range Eases {
		curves = append(curves, Samples(e.Func))
	}
	return curves
})

// EaseOf returns the named ease that has the curve of e, or else its samples.
func EaseOf(e tween.Ease) Ease {
	curve := Samples(e)
	if i := slices.IndexFunc(namedCurves(), func(known []float64) bool { return slices.Equal(known, curve) }); i >= 0 {
		return Eases[i]
	}
	for i, y := range curve {
		if rounded := math.Round(y*1e4) / 1e4; Finite(rounded) {
			curve[i] = rounded
		}
	}
	return sampled(curve)
}
