package tween_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/easing"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func parsed(t testing.TB, text string) tween.Ease {
	e, err := tween.ParseEase(text)
	require.NoError(t, err)
	return e
}

func quarters(e tween.Ease) []float64 { return []float64{e(0), e(0.25), e(0.5), e(0.75), e(1)} }

// e2e compares random ones with Chromium's.
var cssEases = map[string][]float64{
	"linear":                             {0, 0.25, 0.5, 0.75, 1},
	"ease":                               {0, 0.4085, 0.8024, 0.9605, 1},
	" Ease-In-Out\n":                     {0, 0.1292, 0.5, 0.8708, 1},
	"cubic-bezier(.25,1e-1,+.25,1)":      {0, 0.4085, 0.8024, 0.9605, 1},
	"step-start":                         {1, 1, 1, 1, 1},
	"step-end":                           {0, 0, 0, 0, 1},
	"steps(2)":                           {0, 0, 0.5, 0.5, 1},
	"steps(2, start)":                    {0.5, 0.5, 1, 1, 1},
	"steps(4, jump-none)":                {0, 1.0 / 3, 2.0 / 3, 1, 1},
	"steps(3, jump-both) /* a ladder */": {0.25, 0.25, 0.5, 0.75, 1},
	"linear(1, -0.5, 0)":                 {1, 0.25, -0.5, -0.25, 0},
	"linear(0, 0.25 75%, 1)":             {0, 1.0 / 12, 1.0 / 6, 0.25, 1},
	"linear(0 0% 50%, 1 50% 100%)":       {0, 0, 1, 1, 1},
	"linear(0, 0.6 50%, 0.2 25%, 1)":     {0, 0.3, 0.2, 0.6, 1},
	"linear(25% 0, 75% 1)":               {-0.5, 0, 0.5, 1, 1.5},
	"linear(0, 0.1, 0.3, 1 75%, 0)":      {0, 0.1, 0.3, 1, 0},
}

func TestParseEaseGivesTheValuesOfCSS(t *testing.T) {
	for text, want := range cssEases {
		assert.InDeltaSlice(t, want, quarters(parsed(t, text)), 1e-4, text)
	}
}

func TestParseEaseReadsEveryNameInAnySpelling(t *testing.T) {
	require.Len(t, easing.Names, 32)
	for _, name := range easing.Names {
		for _, text := range []string{name, "ease" + name, strings.ToLower(name), strings.ToUpper("ease" + name)} {
			assert.Equal(t, "tween.To(1, 1s, "+name+")", tween.To(new(int), 1, time.Second, parsed(t, text)).String())
		}
	}
}

func TestBackAndElasticTakeTheirNumbers(t *testing.T) {
	for text, plain := range map[string]tween.Ease{
		"InBack(1.70158)": tween.InBack, "easeOutBack(1.70158)": tween.OutBack, "InOutBack(1.70158)": tween.InOutBack, "OutBack(0)": tween.OutCubic,
		"InElastic(1, 0.3)": tween.InElastic, "OutElastic(0.5, 0.3)": tween.OutElastic, "InOutElastic(1, 0.45)": tween.InOutElastic,
	} {
		assert.InDeltaSlice(t, quarters(plain), quarters(parsed(t, text)), 1e-12, text)
	}
	back, elastic := parsed(t, "OutBack(3)"), parsed(t, "OutElastic(2, 0.4)")
	for x := 0.0; x < 1; x += 0.01 { // against Penner's formulas, whose Elastic misses its end by a little
		assert.InDelta(t, 1+(x-1)*(x-1)*(4*(x-1)+3), back(x), 1e-12)
		assert.InDelta(t, 1+2*math.Exp2(-10*x)*math.Sin(x*2*math.Pi/0.4-math.Asin(0.5)), elastic(x), 2.0/1000)
	}
	for _, direction := range []string{"In", "Out", "InOut"} {
		for _, e := range []tween.Ease{parsed(t, direction+"Back(7)"), parsed(t, direction+"Elastic(3, 0.17)")} {
			assert.Equal(t, []float64{0, 1}, []float64{e(0), e(1)}, direction)
		}
	}
}

var refusedEases = map[string]string{
	"": "empty", "wobble": "no ease has that name", "ease-in;": "semicolon", "transition: ease": "property", "steps": "no brackets",
	"steps (2)": "space before", "steps(2": "not closed", "steps(2) ease": "follows the closing", "steps(calc(1 + 1))": `calc\(\)`,
	"steps(0)": "1 or more", "steps(2.0)": "whole number", "steps(1, jump-none)": "2 or more", "steps(2, middle)": "not a step position",
	"cubic-bezier(0, 0, 1)": "too few", "cubic-bezier(1.1, 0, 1, 1)": "from 0 to 1", "cubic-bezier(0, 5%, 1, 1)": "y1 is not one plain number",
	"cubic-bezier(0, NaN, 1, 1)": "y1: .*not a number", "cubic-bezier(0, 1e999, 1, 1)": "too large",
	"linear()": "missing", "linear(0)": "one stop", "linear(0, 1,)": "stop 3: .*missing", "linear(0 1, 1)": "two values", "linear(0, 1.)": "not a number",
	"linear(0, 50%, 1)": "no value", "linear(0 1% 2% 3%, 1)": "more than two", "linear(1% 0 2%, 1)": "between", "linear(0px, 1)": "no unit",
	"OutQuad(2)": "takes no numbers", "ease(2)": "takes no numbers", "OutBack()": "overshoot: .*missing", "OutElastic(1)": "amplitude, period",
	"OutElastic(1, 0)": "out of range",
}

func TestParseEaseNamesTheCauseOfARefusal(t *testing.T) {
	for text, cause := range refusedEases {
		_, err := tween.ParseEase(text)
		if assert.Error(t, err, text) {
			assert.Regexp(t, `^tween.ParseEase\(".*"\): .*`+cause, err.Error())
		}
	}
}

func TestAnEaseThatMissesItsEndsStillEndsOnTheTarget(t *testing.T) {
	r, e := testkit.New(t), parsed(t, "linear(0.2, 0.7)")
	var to, yoyo, keyed, angle float64
	var moved, chased vec
	r.Play(wait.All(
		tween.To(&to, 10, time.Second, e), tween.Yoyo(&yoyo, 10, time.Second, e), tween.Turn(&angle, 10, 360, time.Second, e),
		tween.Move(&moved, vec{10, 0}, time.Second, e), tween.Chase(&chased, func() vec { return vec{10, 0} }, time.Second, e),
		tween.NewClip(tween.Keys("x", &keyed).At(0, 0, nil).At(time.Second, 10, e)).FromStart(),
	))
	assert.Equal(t, 2.0, to)
	r.Frames(120)
	assert.Equal(t, []float64{10, 0, 10, 10, 10, 10}, []float64{to, yoyo, keyed, angle, moved.X, chased.X})
}

func FuzzParseEase(f *testing.F) {
	for text := range cssEases {
		f.Add(text, 0.3)
	}
	for text := range refusedEases {
		f.Add(text, 0.5)
	}
	f.Add("InOutElastic(1e6, 1e-6)", 0.7)
	f.Add("linear(-1e308 -1e308%, 1e308 1e-300%, 0 2e-300%)", 0.7)
	f.Fuzz(func(t *testing.T, text string, at float64) {
		e, err := tween.ParseEase(text)
		if err != nil {
			require.Less(t, len(err.Error()), 1500)
			return
		}
		form, err := easing.Parse(text)
		require.NoError(t, err)
		again := parsed(t, form.String())
		for _, x := range []float64{0, 0.5, 1, math.Abs(math.Mod(at, 1))} {
			if !math.IsNaN(x) {
				require.LessOrEqual(t, math.Abs(e(x)), math.MaxFloat64, "at %v", x)
				require.Equal(t, e(x), again(x), "the saved text has the same curve")
			}
		}
	})
}
