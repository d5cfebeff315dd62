package sheet

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/coframe/coframe/internal/easing"
	"github.com/coframe/coframe/wait/tween"
)

// An Ease is a curve, with the text that a file has for it. Each form of ease has one spelling, so equal eases have equal texts.
type Ease struct {
	Text string
	Func tween.Ease
}

// Linear is the ease of a key that has none.
var Linear = Ease{"Linear", tween.Linear}

// Eases are the eases that have names in package tween.
var Eases = func() (eases []Ease) {
	for _, name := range easing.Names {
		e, _ := easeFrom(easing.Form{Name: name}) // every one of those names is valid
		eases = append(eases, e)
	}
	return eases
}()

// ErrUnknownEase is the error for a name that no ease has.
var ErrUnknownEase = easing.ErrUnknown

// ParseEase reads any text that tween.ParseEase reads. The result keeps the form, so a cubic-bezier() is saved as one.
func ParseEase(text string) (Ease, error) {
	form, err := easing.Parse(text)
	if err == nil {
		return easeFrom(form)
	}
	if e, ok := parseLoosely(text); ok {
		return e, nil
	}
	return Ease{}, err
}

// parseLoosely reads what CSS refuses but stored sheets and links may hold: a cubic-bezier() or
// a plain linear() with a space before its bracket, or with numbers as Go spells them, such as "1.".
func parseLoosely(text string) (Ease, bool) {
	function, rest, _ := strings.Cut(text, "(")
	function = strings.ToLower(strings.TrimSpace(function))
	arguments, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	if !closed || function != easing.CubicBezier && function != easing.Linear {
		return Ease{}, false
	}
	numbers, err := ParseNumbers(arguments)
	if err != nil {
		return Ease{}, false
	}
	e, err := easeFrom(easing.Form{Name: function, Numbers: numbers})
	return e, err == nil
}

// easeFrom writes the form as text, and parses the curve from that text. So the curve that plays is the one that is saved.
func easeFrom(form easing.Form) (Ease, error) {
	text := form.String()
	curve, err := tween.ParseEase(text)
	return Ease{text, curve}, err
}

// Bezier returns the cubic-bezier() whose four numbers are p.
func Bezier(p []float64) (Ease, error) {
	return ParseEase(easing.Form{Name: easing.CubicBezier, Numbers: p}.String())
}

// Samples returns the curve of e at even steps. A sample that is not finite is given as 0.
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

// EaseOf returns e in the form that it was parsed from, or the named ease that has its curve, or else its samples.
func EaseOf(e tween.Ease) Ease {
	if text := easing.LabelOf(e); text != "" {
		return Ease{text, e}
	}
	curve := Samples(e)
	if i := slices.IndexFunc(namedCurves(), func(known []float64) bool { return slices.Equal(known, curve) }); i >= 0 {
		return Eases[i]
	}
	for i, y := range curve {
		if rounded := math.Round(y*1e4) / 1e4; Finite(rounded) {
			curve[i] = rounded
		}
	}
	sampled, _ := easeFrom(easing.Form{Name: easing.Linear, Numbers: curve}) // any finite samples are valid
	return sampled
}
