package save_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func TestCopiesOfAProgressThatIsNotRunningAreIndependent(t *testing.T) {
	script := func(g *game, coin int) wait.Instruction {
		roll := func() wait.Instruction { return save.Value("roll", &coin, wait.Sequence()) }
		return wait.Sequence(
			wait.Repeat(3, roll()),
			wait.All(save.Timer("rest", time.Second), save.Clip("swing", tween.NewClip(g.cue("hit", time.Second)).FromStart())),
			save.Step("pay", wait.Do(func() { g.Note("paid at", g.Now()) })),
		)
	}
	stopped := begin(t, nil, func(g *game) wait.Instruction { return script(g, 1) })
	stopped.Pass(400 * ms)
	stopped.task.Stop()
	fromJSON := func(data []byte, err error) (p save.Progress) {
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &p))
		return p
	}
	for name, c := range map[string]struct {
		prefab save.Progress
		end    string
	}{
		"zero":                 {save.Progress{}, "paid at 1s"},
		"unstarted, from JSON": {fromJSON(json.Marshal(save.Progress{})), "paid at 1s"},
		"stopped":              {stopped.progress, "paid at 600ms"},
		"under way, from JSON": {fromJSON(stopped.save(), nil), "paid at 600ms"},
	} {
		before, err := json.Marshal(c.prefab)
		require.NoError(t, err)
		g, copies := newGame(t), []save.Progress{c.prefab, c.prefab, c.prefab}
		for i := range copies {
			g.Play(save.Run(&copies[i], script(g, i)))
		}
		g.Pass(time.Minute)
		g.Expect("hit", c.end, "hit", c.end, "hit", c.end)

		after, err := json.Marshal(c.prefab)
		require.NoError(t, err)
		assert.Equal(t, string(before), string(after), name)
	}
}

func TestATimerOfARandomLengthKeepsItsTime(t *testing.T) {
	for name, timer := range map[string]func(time.Duration) wait.Instruction{
		"Timer":   func(d time.Duration) wait.Instruction { return save.Timer("rest", d) },
		"Timeout": func(d time.Duration) wait.Instruction { return save.Step("rest", wait.Timeout(nil, d, wait.Forever())) },
	} {
		g := begin(t, nil, func(*game) wait.Instruction { return timer(3 * time.Second) })
		g.Pass(time.Second)
		for _, roll := range []time.Duration{-1, 0, 200 * ms, 2 * time.Second, time.Hour} {
			loaded := begin(t, g.save(), func(*game) wait.Instruction { return timer(roll) })
			assert.Equal(t, 20, loaded.TicksUntilDone(loaded.task, 100*ms), "%s of %v", name, roll)
		}
	}
}
