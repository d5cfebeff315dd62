package save_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func sample(t *testing.T, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".json")
	require.NoError(t, err)
	return data
}

func rawValue(g *game) wait.Instruction {
	var raw json.RawMessage
	read := wait.Do(func() { raw = json.RawMessage("\"caf\xe9\"") })
	return wait.Sequence(save.Value("name", &raw, read), save.Timer("rest", time.Second), wait.Do(func() { g.Note(string(raw)) }))
}

// Players keep these, so each must open in every later release.
func TestASampleOfEachForm(t *testing.T) {
	for name, c := range map[string]struct {
		script  func(*game) wait.Instruction
		savedAt time.Duration
		rest    []string
	}{
		"format-1-order":    {siege, 2500 * ms, nil},
		"format-1-fraction": {slowed(0.5, false), time.Second / 60, []string{"unscaled", "scaled"}},
		"format-1-base64":   {rawValue, 0, []string{"\"caf\xe9\""}},
		"format-1-lost": {func(g *game) wait.Instruction {
			arm := g.swing(new(float64), 500*ms)
			body := tween.NewClip(tween.Nest(0, arm), g.cue("step", 500*ms))
			return wait.All(save.Clip("walk", body.FromStart()), save.Clip("lower", arm.Backward()))
		}, 250 * ms, []string{"step"}},
		"format-1-begun": {func(g *game) wait.Instruction {
			early := func() bool { return g.fresh }
			return save.While("battle", early, save.If("attack", early, g.After(wait.Seconds(1), "landed")))
		}, 1500 * ms, []string{"landed"}},
		"format-1-clip": {func(g *game) wait.Instruction {
			x, taken := 40.0, g.swing(new(float64), 700*ms)
			quit := tween.Cue("quit", func() { g.Note("quit"); g.StopAll() }, 500*ms)
			fading := tween.NewClip(tween.Keys("x", &x).At(time.Second, 0, nil), quit, tween.Cue("hit", func() { g.Note("hit at", x) }, 500*ms))
			takeOver := save.Step("take over", wait.Do(func() { taken.Seek(0) }))
			return wait.All(save.Clip("fading", fading.Blend(time.Second)), save.Clip("taken", taken.FromStart()), takeOver)
		}, time.Second, []string{"hit at 20"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := begin(t, nil, c.script)
			g.Pass(c.savedAt)
			assert.JSONEq(t, string(sample(t, name)), string(g.save()))

			g = begin(t, sample(t, name), c.script)
			g.Pass(time.Second)
			g.Expect(c.rest...)
			assert.True(t, g.task.Done())
		})
	}
}

func TestAnOlderSaveOfAValueThatWasNotUTF8(t *testing.T) {
	g := begin(t, sample(t, "format-1-escaped"), rawValue)
	g.Pass(time.Second)
	g.Expect("\"caf\uFFFD\"")
}
