package save_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

var fencer = &anim.Rig{
	Name:    "fencer",
	Numbers: []anim.Number{{Name: "reach"}},
	Cues:    []string{"hit"},
	States: []anim.State{
		{Name: "idle"},
		{Name: "lunge", Keys: anim.Keys{"reach": {{At: 0}, {At: 500 * ms, Value: 50}}, "hit": {{At: 0}, {At: 250 * ms}}}},
	},
}

type duel struct {
	Progress    save.Progress
	Left, Right anim.Animator
	Hits        int
}

func overlappingLunges(d *duel) (first, second wait.Instruction) {
	lunge := func(name string, hits int) wait.Instruction {
		return save.Step(name, wait.Sequence(d.Left.Play("lunge"), wait.Do(func() { d.Hits += hits })))
	}
	return lunge("first", 10), later("second", 150*ms, lunge("lunge", 100))
}

func TestAnAnimatorsPlayInAStepLoadsAsItPlays(t *testing.T) {
	for name, script := range map[string]func(*duel) wait.Instruction{
		"in turn": func(d *duel) wait.Instruction {
			return wait.Sequence(save.Step("left", d.Left.Play("lunge")), save.Step("right", d.Right.Play("lunge")))
		},
		"staggered": func(d *duel) wait.Instruction {
			return save.Step("both", tween.Stagger(150*ms, d.Left.Play("lunge"), d.Right.Play("lunge")))
		},
		"one ends first": func(d *duel) wait.Instruction {
			return save.Step("both", wait.All(d.Left.Play("lunge"), save.Timer("rest", 800*ms)))
		},
		"one overtakes another": func(d *duel) wait.Instruction {
			first, second := overlappingLunges(d)
			return wait.All(first, second)
		},
		"one overtakes another of a later branch": func(d *duel) wait.Instruction {
			first, second := overlappingLunges(d)
			return wait.All(second, first)
		},
		"a set state": func(d *duel) wait.Instruction {
			return save.Step("left", wait.Lazy(func() wait.Instruction {
				d.Left.Set("lunge")
				return d.Left.UntilEnded("lunge")
			}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			// play returns how the game stands after each of 12 ticks.
			play := func(loadEachTick bool) (states []string) {
				var g *game
				var d *duel
				for saved := []byte("{}"); len(states) < 12; {
					if d == nil || loadEachTick {
						g, d = newGame(t), new(duel)
						require.NoError(t, json.Unmarshal(saved, d))
						for _, a := range []*anim.Animator{&d.Left, &d.Right} {
							a.Bind(g.NewGroup(), fencer, nil)
							a.OnCue("hit", func() { d.Hits++ })
						}
						g.task = g.Play(save.Run(&d.Progress, script(d)))
					}
					g.Pass(100 * ms)
					states = append(states, fmt.Sprintf("%.3f %.3f %d %v", d.Left.Number("reach"), d.Right.Number("reach"), d.Hits, g.task.Done()))
					var err error
					saved, err = json.Marshal(d)
					require.NoError(t, err)
				}
				return states
			}
			require.Equal(t, play(false), play(true))
		})
	}
}

func TestASampleOfAPlayThatHadEnded(t *testing.T) {
	script := func(g *game) wait.Instruction {
		a := anim.New(g.NewGroup(), fencer, nil)
		a.OnCue("hit", func() { g.Note("hit") })
		return wait.All(a.Play("lunge"), save.Timer("rest", 800*ms))
	}
	g := begin(t, nil, script)
	g.Pass(600 * ms)
	require.JSONEq(t, string(sample(t, "format-1-play")), string(g.save()))

	g = begin(t, sample(t, "format-1-play"), script)
	require.Equal(t, 2, g.TicksUntilDone(g.task, 100*ms))
	g.Expect()
}

// The later play is in the first branch, so only the save's "with" can give each branch its own play back.
func TestASampleOfTwoPlaysOfOneState(t *testing.T) {
	start := func(saved []byte) (*game, *duel) {
		g, d := newGame(t), new(duel)
		require.NoError(t, json.Unmarshal(saved, d))
		d.Left.Bind(g.NewGroup(), fencer, nil)
		d.Right.Bind(g.NewGroup(), fencer, nil)
		first, second := overlappingLunges(d)
		g.task = g.Play(save.Run(&d.Progress, wait.All(second, first)))
		return g, d
	}
	g, d := start([]byte("{}"))
	g.Pass(200 * ms)
	saved, err := json.MarshalIndent(d, "", "  ")
	require.NoError(t, err)
	require.JSONEq(t, string(sample(t, "format-1-two-plays")), string(saved))

	g, d = start(sample(t, "format-1-two-plays"))
	g.Pass(350 * ms)
	require.Equal(t, 10, d.Hits)
	g.Pass(100 * ms)
	require.Equal(t, 110, d.Hits)
}
