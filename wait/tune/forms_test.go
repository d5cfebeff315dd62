package tune_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func parse(t *testing.T, text string) *tune.Sheet {
	s, err := tune.Parse([]byte(text))
	require.NoError(t, err)
	return s
}

func rewritten(t *testing.T, text string) string {
	values, err := sheet.Parse([]byte(text))
	require.NoError(t, err)
	return string(values.Format())
}

// Artists keep these, so each must open in every later release.
func TestASheetWithEveryFormOfEaseAndALength(t *testing.T) {
	text := stored(t, "format-1-forms.json")
	s := parse(t, text)
	for name, want := range map[string]float64{
		"back": 1.216, "elastic": 1.124, "keyword": 0.668, "plateau": 1, "start": 1, "steps": 2.0 / 3, "stops": 0.2,
	} {
		at := 0.6
		if name == "back" {
			at = 0.4
		}
		assert.InDelta(t, want, s.Ease(name, nil)(at), 1e-3, name)
	}
	cell := 0
	walk := s.Clip("walk", tween.Keys("cell", &cell))
	walk.Seek(500 * time.Millisecond)
	assert.Equal(t, 2, cell)
	assert.Equal(t, time.Second, walk.Length())

	assert.Equal(t, text, rewritten(t, text), "each ease keeps its own form")
	assert.Equal(t, text, rewritten(t, strings.NewReplacer(
		"OutBack(3)", "easeoutback( 3.0 )", "ease-in-out", "EASE-IN-OUT", "0.25 75%", "75% .25", "4, jump-none", "+4,Jump-None",
	).Replace(text)))
}

func TestADefaultThatWasParsedIsSavedInItsOwnForm(t *testing.T) {
	for _, text := range []string{"steps(4)", "step-end", "ease-in", "OutBack(3)", "linear(0, 0.25 75%, 1)", "cubic-bezier(0, 0, 1, 1)", "OutQuad"} {
		e, err := tween.ParseEase(strings.ToUpper(text))
		require.NoError(t, err)
		assert.Equal(t, text, sheet.EaseOf(e).Text)
		assert.Equal(t, "tween.To(1, 1s, "+text+")", tween.To(new(int), 1, time.Second, e).String())
	}
	assert.Equal(t, "Linear", sheet.EaseOf(nil).Text)
	assert.Regexp(t, `^linear\(0, 0.0078, `, sheet.EaseOf(func(t float64) float64 { return t / 2 }).Text)
}

func TestAStoredEaseThatCSSWouldRefuseStillOpens(t *testing.T) {
	assert.Equal(t,
		rewritten(t, `{"eases": {"a": "cubic-bezier(0, 0.5, 1, 1)", "b": "linear(0, 1)"}}`),
		rewritten(t, `{"eases": {"a": "Cubic-Bezier (0., 0x1p-1, 1., 1)", "b": "linear (0., 1.)"}}`))
}

func TestTheArtistHasTheLastWordOnHowLongAClipLasts(t *testing.T) {
	x := 0.0
	for saved, want := range map[string]time.Duration{
		``: 3 * time.Second, `"(lasts)": []`: time.Second, `"(lasts)": [{"at": "2s"}]`: 2 * time.Second, `"(lasts)": [{"at": "1ms"}]`: time.Second,
	} {
		s := parse(t, `{"clips": {"c": {`+saved+`}}}`)
		assert.Equal(t, want, s.Clip("c", tween.Keys("x", &x).At(time.Second, 1, nil), tween.Lasts(3*time.Second)).Length(), saved)
	}
}

func TestASectionSurvivesAnyEditOfItsCues(t *testing.T) {
	for _, test := range []struct{ name, saved, from, to, want string }{
		{"moved", `"a": [{"at": "500ms"}], "b": [{"at": "4s"}, {"at": "3s"}]`, "a", "b", "[500ms b 3s 2.5s]"},
		{"reversed", `"a": [{"at": "3s"}]`, "a", "b", "[3s 3s 0s]"},
		{"reversed, backward", `"a": [{"at": "3s"}]`, "b", "a", "[3s 3s 0s]"},
		{"deleted", `"b": []`, "a", "b", "[1s 2s 1s]"},
		{"deleted, and past the end", `"b": [], "(lasts)": [{"at": "1500ms"}]`, "a", "b", "[1s 1.5s 500ms]"},
		{"all deleted", `"a": [], "b": [], "(lasts)": []`, "b", "a", "[0s 0s 0s]"},
	} {
		r := testkit.New(t)
		c := parse(t, `{"clips": {"c": {`+test.saved+`}}}`).Clip("c",
			tween.Cue("a", func() { r.Note("a") }, time.Second), tween.Cue("b", func() { r.Note("b") }, 2*time.Second), tween.Lasts(5*time.Second))
		var began time.Duration
		r.Play(wait.All(wait.Sequence(c.Section(test.from, test.to), wait.Do(func() { r.Note(c.Now(), r.Now()) })), wait.Do(func() { began = c.Now() })))
		r.Pass(time.Minute)
		assert.Equal(t, test.want, fmt.Sprint(append([]string{began.String()}, r.Log...)), test.name)
	}
}

func TestANestedClipTakesUpNewKeysWithItsOuterClip(t *testing.T) {
	s, x := parse(t, `{}`), 0.0
	inner := s.Clip("c", tween.Keys("x", &x).At(0, 0, nil).At(time.Second, 1, nil))
	outer := tween.NewClip(tween.Nest(time.Second, inner))
	outer.Seek(time.Hour)
	edited, err := sheet.Parse([]byte(`{"clips": {"c": {"x": [{"at": "0s", "value": 0}, {"at": "4s", "value": 8}]}}}`))
	require.NoError(t, err)
	(*sheet.Sheet)(s).Replace(edited)

	r := testkit.New(t)
	r.Play(inner.Backward())
	assert.Equal(t, 8.0, x, "a playhead at its end stays at its end")
	r.Play(outer.Backward())
	r.Pass(time.Second)
	assert.Equal(t, 6.0, x)
	assert.Equal(t, []time.Duration{4 * time.Second, 3 * time.Second}, []time.Duration{outer.Now(), inner.Now()})
}

func TestALargeFileThatIsWrongIsRefusedWithLittleMemory(t *testing.T) {
	zeros := "[" + strings.Repeat("0,", 1<<20) + "0]"
	for want, text := range map[string]string{
		"the file is not an object": zeros,
		"a key is not an object":    `{"clips": {"c": {"x": ` + zeros + `}}}`,
		"a later format":            `{"future": ` + zeros + `, "format": 2}`,
	} {
		data := []byte(text)
		var err error
		assert.Less(t, testkit.Allocated(func() { _, err = tune.Parse(data) }), int64(8*len(data)), want)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkRefuse16MB(b *testing.B) {
	data := []byte("[" + strings.Repeat("0,", 8<<20-2) + "0]")
	b.ReportAllocs()
	for range b.N {
		_, err := tune.Parse(data)
		require.ErrorContains(b, err, "not an object")
	}
}
