package tune_test

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func TestMain(m *testing.M) { testkit.Main(m, 100) }

func sample(t testing.TB) string { return stored(t, "format-1.json") }

func stored(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// readAll returns all that a game would get from the sample's names.
func readAll(t *testing.T, s *tune.Sheet) string {
	r := testkit.New(t)
	x, none, tint := 0.0, 7, color.NRGBA{}
	r.Play(s.Clip("menu/open", tween.Keys("x", &x).At(0, 1, nil), tween.Keys("none", &none).At(0, 1, nil), tween.ColorKeys("tint", &tint),
		tween.Cue("whoosh", func() { r.Note(r.Now()) })).FromStart())
	r.Pass(500 * time.Millisecond)
	return fmt.Sprintf("%.3f %v %v %v %v %v %.3f %v", x, none, tint, r.Log, s.Color("menu/accent", color.NRGBA{}), s.Duration("menu/gap", 0),
		s.Ease("menu/slide", tween.Linear)(0.5), s.Number("menu/nudge", 0, 0, 60))
}

const sampleValues = "11.123 7 {20 0 0 255} [100ms] {255 122 89 255} 90ms 1.018 34"

// Artists keep these, so each must open in every later release.
func TestASheetOfFormat1(t *testing.T) {
	s, err := tune.Parse([]byte(sample(t)))
	require.NoError(t, err)
	assert.Equal(t, sampleValues, readAll(t, s))

	values, err := sheet.Parse([]byte(sample(t)))
	require.NoError(t, err)
	assert.Equal(t, sample(t), string(values.Format()), "the same values give the same bytes")
}

func TestANilOrZeroSheetGivesEveryDefault(t *testing.T) {
	for _, s := range []*tune.Sheet{nil, {}} {
		assert.Equal(t, "1.000 1 {0 0 0 0} [] {0 0 0 0} 0s 0.500 0", readAll(t, s))
	}
}

func TestAFileAsPeopleTypeItMeansWhatItSays(t *testing.T) {
	first, second := `{"at": "0s", "value": -320}`, `{"at": "600ms", "value": 0, "ease": "OutBack"}`
	for _, edit := range [][]string{
		{"{\n  \"format\": 1,", "\ufeff{"}, {"\n", "\r\n"}, {"600ms", "0.6s"}, {"#ff7a59ff", "#FF7A59"}, {"OutBack", "outback"},
		{"34", `"34"`}, {first, second, second, first}, {"  ", "\t"},
	} {
		s, err := tune.Parse([]byte(strings.NewReplacer(edit...).Replace(sample(t))))
		require.NoError(t, err, edit)
		assert.Equal(t, sampleValues, readAll(t, s), edit)
	}
}

func TestAnythingElseNamesTheLineAndTheCause(t *testing.T) {
	for want, edit := range map[string][]string{
		"line 22: a trailing comma":          {"34}", "34},"},
		"line 19: a merge marker":            {`  "colors"`, "<<<<<<< HEAD\n" + `  "colors"`},
		"line 20: .*negative":                {"90ms", "-90ms"},
		"line 20: .*no unit":                 {`"90ms"`, "90"},
		`line 22: "menu/nudge" is given twi`: {"34}", `34, "menu/nudge": 1}`},
		`line 19: unknown section "colours"`: {"colors", "colours"},
		`line 11: "when".*unknown field`:     {`{"at": "100ms"}`, `{"when": "100ms"}`},
		"line 1: the file is empty":          {sample(t), "\n"},
		"line 2: .*later format":             {`"format": 1`, `"format": 2, "future": 0`},
		"line 1: the file is over 16 MB":     {"34}", "34}" + strings.Repeat(" ", 16<<20)},
		`line 15: .*"Wobble"`:                {"OutBack", "Wobble"},
		"line 15: .*color key among number":  {`"value": 0,`, `"value": "#ffffff",`},
		"line 22: the quotation mark “":      {`"menu/nudge"`, "“menu/nudge”"},
		"line 22: the character U.00A0":      {`: 34`, ":\u00a034"},
		`line 22: "a" is not a number or a`:  {"34}", `34}, "then": {"a": null}`},
		"line 22: .*finite":                  {"34}", `"NaN"}`},
	} {
		_, err := tune.Parse([]byte(strings.NewReplacer(edit...).Replace(sample(t))))
		require.Error(t, err, want)
		assert.Regexp(t, "^tune.Parse: "+want, err.Error())
	}
}

func TestANumberIsClampedAndATrackOfAnotherKindIsLeftAlone(t *testing.T) {
	s, err := tune.Parse([]byte(sample(t)))
	require.NoError(t, err)
	assert.Equal(t, []float64{10, 20}, []float64{s.Number("menu/nudge", 0, 0, 10), s.Number("menu/nudge", 20, 0, 10)})
	n := 0
	s.Clip("menu/open", tween.Keys("tint", &n).At(0, 5, nil)).Seek(0)
	assert.Equal(t, 5, n)
}

func TestReadingAllocatesNothing(t *testing.T) {
	s, err := tune.Parse([]byte(sample(t)))
	require.NoError(t, err)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		s.Number("menu/nudge", 0, 0, 1)
		s.Duration("menu/gap", 0)
		s.Ease("menu/slide", nil)
		s.Color("other", color.NRGBA{})
	}))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Add([]byte(stored(f, "format-1-forms.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		values, err := sheet.Parse(data)
		if err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
			return
		}
		again, err := sheet.Parse(values.Format())
		require.NoError(t, err)
		require.Equal(t, string(values.Format()), string(again.Format()))
		s, err := tune.Parse(data)
		require.NoError(t, err)
		readAll(t, s)
	})
}
