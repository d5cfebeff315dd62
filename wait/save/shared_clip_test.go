package save_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// A move is one step of a branch: a rest, or a play of the clip that all branches share, or of one that it is nested in.
type move struct {
	kind int
	rest time.Duration
}

func drawMove(t *rapid.T) move {
	return move{rapid.IntRange(0, 12).Draw(t, "kind"), time.Duration(rapid.IntRange(1, 4).Draw(t, "rest")) * 100 * ms}
}

func (m move) on(c, outer *tween.Clip, name string) wait.Instruction {
	plays := []wait.Instruction{
		c.FromStart(), c.Forward(), c.Backward(), c.Blend(m.rest), c.Section("", "hit"), c.Section("hit", ""),
		outer.FromStart(), outer.Forward(), outer.Backward(),
	}
	if m.kind < len(plays) {
		return save.Clip(name, plays[m.kind])
	}
	return save.Timer(name, m.rest)
}

func TestBranchesThatShareAClipLoadAsTheyPlay(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		branches := rapid.SliceOfN(rapid.SliceOfN(rapid.Custom(drawMove), 1, 4), 1, 3).Draw(r, "branches")
		frames := rapid.IntRange(1, 70).Draw(r, "frames")
		script := func(g *game, x *float64) wait.Instruction {
			c := tween.NewClip(tween.Keys("x", x).At(0, 0, nil).At(400*ms, 100, nil), g.cue("start", 0), g.cue("hit", 200*ms), g.cue("end", 400*ms))
			outer := tween.NewClip(tween.Nest(100*ms, c), g.cue("outer", 300*ms))
			var all []wait.Instruction
			for b, moves := range branches {
				var steps []wait.Instruction
				for i, m := range moves {
					name := fmt.Sprint(b, ".", i)
					steps = append(steps, m.on(c, outer, name), g.effect("after "+name))
				}
				all = append(all, wait.Sequence(steps...))
			}
			return wait.Sequence(wait.All(all...), save.Clip("last", c.Forward()))
		}
		played, loaded, playedX := newGame(t), newGame(t), 40.0
		defer func() { require.NoError(r, errors.Join(played.Close(), loaded.Close())) }()
		played.run(nil, script(played, &playedX))
		played.Frames(frames)
		saved, loadedX := played.save(), playedX
		played.Log = nil
		loaded.run(saved, script(loaded, &loadedX))
		for !played.task.Done() || !loaded.task.Done() {
			played.Frames(1)
			loaded.Frames(1)
			require.Equal(r, played.Log, loaded.Log, "%s", saved)
			require.InDelta(r, playedX, loadedX, 1e-3, "%s", saved)
		}
	})
}

func TestALoadLeavesANestedClipToItsPlayThoughTheSheetHasChanged(t *testing.T) {
	g, sheet := newGame(t), new(tune.Sheet)
	menu := sheet.Clip("menu/open", g.cue("whoosh", 500*ms))
	script := wait.Sequence(save.Clip("close", tween.NewClip(tween.Nest(0, menu)).Backward()), save.Timer("rest", time.Minute))
	g.run(nil, script)
	g.task.Stop()
	g.Play(menu.FromStart())
	g.Play(sheet.Watch("../tune/testdata/format-1.json", func(err error) { require.NoError(t, err) })).Stop() // it has the cue earlier
	g.run(g.save(), script)
	g.Pass(499 * ms)
	g.Expect()
	g.Pass(ms)
	g.Expect("whoosh")
}
