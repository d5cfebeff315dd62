package e2e_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait/tween"
)

// An easeWriter makes random easing functions, as people and tools spell them.
type easeWriter struct{ *rand.Rand }

func (w easeWriter) oneOf(words ...string) string { return words[w.IntN(len(words))] }

func (w easeWriter) number(low, high float64) string {
	v := math.Round((low+w.Float64()*(high-low))*100) / 100
	return strings.Replace(fmt.Sprintf(w.oneOf("%g", "%g", "%.3f", "%+g", "%.4e"), v), "-0.", w.oneOf("-0.", "-."), 1)
}

func (w easeWriter) call(name string, arguments ...string) string {
	return name + "(" + w.oneOf("", "", " ") + strings.Join(arguments, w.oneOf(",", ", ", " ,\n", ", /* a, b */ ")) + w.oneOf("", "", "\t") + ")"
}

func (w easeWriter) stop() string {
	value, percents := w.number(-0.5, 1.5), ""
	for range w.IntN(3) {
		percents += " " + w.oneOf(w.number(-20, 120), w.number(0, 100), "0", "50", "100") + "%"
	}
	return w.oneOf(value+percents, value+percents, percents+" "+value)
}

func (w easeWriter) valid() string {
	switch w.IntN(8) {
	case 0:
		return w.oneOf("linear", "ease", "ease-in", "ease-out", "EASE-IN-OUT", "step-start", "Step-End")
	case 1, 2:
		x := func() string { return w.oneOf(w.number(0, 1), w.number(0, 1), "0", "1") }
		return w.call("cubic-bezier", x(), w.number(-2, 3), x(), w.number(-2, 3))
	case 3:
		count := fmt.Sprint(2 + w.IntN(30))
		return w.oneOf(w.call("steps", count), w.call("Steps", count, w.oneOf("start", "end", "jump-start", "jump-end", "jump-none", "JUMP-BOTH")))
	}
	stops := make([]string, 2+w.IntN(6))
	for i := range stops {
		stops[i] = w.stop()
	}
	return w.call("linear", stops...)
}

// mistyped drops or adds one character before the last, since CSS closes a bracket that is left open.
func (w easeWriter) mistyped() string {
	text := strings.ReplaceAll(w.valid(), "/* a, b */", "")
	at := w.IntN(len(text) - 1)
	return text[:at] + w.oneOf(text[at+1:], w.oneOf(" ", ",", ".", "%", "-", "+", "e", "0", "7")+text[at:])
}

// chromiumsValues gives each ease's values at the times, or null if it is refused.
const chromiumsValues = `JSON.stringify(%s.map((easing) => {
	try {
		const animation = new Animation(new KeyframeEffect(null, null, {duration: 1024, fill: "both", easing}));
		return %s.map((t) => { animation.currentTime = t * 1024; return animation.effect.getComputedTiming().progress });
	} catch { return null }
}))`

func TestParseEaseAgreesWithChromium(t *testing.T) {
	const each = 1500
	w, times := easeWriter{rand.New(rand.NewPCG(1, 2))}, []float64{0, 0.5, 1}
	var texts []string
	for range each {
		texts = append(texts, w.valid(), w.mistyped())
	}
	for range 20 {
		times = append(times, float64(1+2*w.IntN(512))/1024)
	}
	asJSON := func(v any) []byte {
		data, err := json.Marshal(v)
		require.NoError(t, err)
		return data
	}
	var theirs [][]float64
	require.NoError(t, json.Unmarshal([]byte(openTab(t, "about:blank").read(fmt.Sprintf(chromiumsValues, asJSON(texts), asJSON(times)))), &theirs))
	require.Len(t, theirs, len(texts))

	refused := 0
	for i, text := range texts {
		ease, err := tween.ParseEase(text)
		switch wasMistyped := i%2 == 1; {
		case theirs[i] == nil:
			refused++
			assert.Error(t, err, "Chromium refuses %q", text)
			assert.True(t, wasMistyped, "%q was meant to be valid", text)
		case wasMistyped && strings.Contains(fmt.Sprint(err), "two values"): // CSS's grammar forbids that, though Chromium takes it
		case assert.NoError(t, err):
			for j, at := range times {
				if want := theirs[i][j]; !assert.InDelta(t, want, ease(at), 1e-4*max(1, math.Abs(want)), "%q at %v", text, at) {
					break
				}
			}
		}
	}
	assert.Greater(t, refused, each/4)
}
