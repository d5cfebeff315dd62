package save_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

const ms = time.Millisecond

func (g *game) cue(name string, at time.Duration) tween.Track {
	return tween.Cue(name, func() { g.Note(name) }, at)
}

// swing takes x from 0 to 100 in a second.
func (g *game) swing(x *float64, hit time.Duration) *tween.Clip {
	return tween.NewClip(tween.Keys("x", x).At(0, 0, nil).At(time.Second, 100, nil), g.cue("start", 0), g.cue("hit", hit), g.cue("end", time.Second))
}

func TestAClipGoesOnAndCallsEachCueOnce(t *testing.T) {
	for name, play := range map[string]func(*tween.Clip) wait.Instruction{
		"FromStart": func(c *tween.Clip) wait.Instruction { return save.Clip("swing", c.FromStart()) },
		"Forward":   func(c *tween.Clip) wait.Instruction { return save.Clip("swing", c.Forward()) },
		"Blend":     func(c *tween.Clip) wait.Instruction { return save.Clip("swing", c.Blend(700*ms)) },
		"Section": func(c *tween.Clip) wait.Instruction {
			return wait.Sequence(save.Clip("out", c.Section("", "hit")), save.Clip("back", c.Section("hit", "")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			x := 50.0
			straight := begin(t, nil, func(g *game) wait.Instruction { return play(g.swing(&x, 500*ms)) })
			loadedX, saved, log := 50.0, []byte(nil), []string(nil)
			for range 60 {
				require.False(t, straight.task.Done())
				g := begin(t, saved, func(g *game) wait.Instruction { return play(g.swing(&loadedX, 500*ms)) })
				g.Frames(1)
				straight.Frames(1)
				require.InDelta(t, x, loadedX, 1e-4)
				saved, log = g.save(), append(log, g.Log...)
				require.Equal(t, straight.Log, log)
				require.Equal(t, straight.task.Done(), g.task.Done())
			}
			assert.Equal(t, []string{"start", "hit", "end"}, log)
		})
	}
}

func TestACueThatQuitsTheGameIsNotCalledAgain(t *testing.T) {
	script := func(g *game) wait.Instruction {
		quit := tween.Cue("quit", func() { g.Note("quit"); g.StopAll() }, 500*ms)
		return save.Clip("swing", tween.NewClip(g.cue("before", 500*ms), quit, g.cue("after", 500*ms), tween.Lasts(time.Second)).FromStart())
	}
	g := begin(t, nil, script)
	g.Pass(time.Second)
	g.Expect("before", "quit")
	g = begin(t, g.save(), script)
	assert.Equal(t, 5, g.TicksUntilDone(g.task, 100*ms))
	g.Expect("after")
}

func TestAClipThatIsLeftOutMovesOnlyItsPlayhead(t *testing.T) {
	var x float64
	script := func(g *game) wait.Instruction {
		c := g.swing(&x, 500*ms)
		return wait.Sequence(save.Clip("open", c.Forward()), save.Timer("stay", time.Second), save.Clip("close", c.Backward()))
	}
	g := begin(t, nil, script)
	g.Pass(1500 * ms)
	x = -7
	g = begin(t, g.save(), script)
	assert.InDelta(t, -7, x, 0)
	g.Pass(750 * ms)
	assert.InDelta(t, 75, x, 1e-9)

	g = begin(t, g.save(), script)
	g.Pass(250 * ms)
	assert.InDelta(t, 50, x, 1e-9)
	g.Expect()
}

func TestAnEditOfASavedClip(t *testing.T) {
	hitAt := func(at time.Duration) func(*game) wait.Instruction {
		return func(g *game) wait.Instruction { return save.Clip("swing", g.swing(new(float64), at).FromStart()) }
	}
	g := begin(t, nil, hitAt(500*ms))
	g.Pass(600 * ms)
	saved := g.save()

	g = begin(t, saved, hitAt(550*ms))
	g.Pass(400 * ms)
	g.Expect("end")
	g = begin(t, saved, hitAt(700*ms))
	g.Pass(400 * ms)
	g.Expect("hit", "end")
	g = begin(t, saved, func(*game) wait.Instruction {
		return save.Clip("swing", tween.NewClip(tween.Lasts(100*ms)).FromStart())
	})
	assert.True(t, g.task.Done(), "the clip is now shorter than the saved time")
}

func TestClipTakesOnlyAPlay(t *testing.T) {
	play := tween.NewClip().FromStart()
	assert.NotPanics(t, func() { save.Clip("a", wait.Named("b", wait.Unscaled(wait.Named("c", play)))) })
	for _, other := range []wait.Instruction{
		wait.Frame(), wait.Sequence(play), wait.Loop(play), wait.Named("b", wait.Seconds(1)), wait.Lazy(func() wait.Instruction { return play }),
	} {
		assert.PanicsWithValue(t, "save.Clip: "+other.String()+" is not one play of a clip: pass such as c.FromStart(), and put the rest in a save.Step",
			func() { save.Clip("a", other) })
	}
}

func TestAClipThatWasDueAtTheSaveDoesNotStealALaterPlay(t *testing.T) {
	script := func(g *game) wait.Instruction {
		clip := tween.NewClip(g.cue("mid", time.Second/2), g.cue("end", time.Second))
		hitStop := g.ScaleDuring(0, wait.Unscaled(save.Timer("stop", time.Second)))
		return wait.All(
			wait.Sequence(save.Timer("delay", time.Second), hitStop, save.Clip("second", clip.FromStart())),
			save.Clip("first", clip.FromStart()),
		)
	}
	played := begin(t, nil, script)
	played.Pass(1500 * time.Millisecond)
	loaded := begin(t, played.save(), script)
	played.Log = nil
	played.Pass(time.Minute)
	loaded.Pass(time.Minute)
	played.Expect("mid", "end")
	loaded.Expect("mid", "end")
}

// loadsAsItPlays saves at each of the times, and at once again after the load.
func loadsAsItPlays(t *testing.T, script func(*game) wait.Instruction, times ...time.Duration) {
	straight := begin(t, nil, script)
	straight.Pass(time.Minute)
	require.NotEmpty(t, straight.Log)
	for _, at := range times {
		before := begin(t, nil, script)
		before.Pass(at)
		after := begin(t, begin(t, before.save(), script).save(), script)
		after.Pass(time.Minute)
		assert.Equal(t, straight.Log, append(before.Log, after.Log...), "saved at %v", at)
	}
}

func TestThePlayheadIsThatOfTheLastPlayInAnyBranch(t *testing.T) {
	for name, plays := range map[string]func(door *tween.Clip) (open, shut wait.Instruction){
		"one clip": func(door *tween.Clip) (open, shut wait.Instruction) { return door.Forward(), door.Backward() },
		"the outer clip first": func(door *tween.Clip) (open, shut wait.Instruction) {
			return tween.NewClip(tween.Nest(0, door)).Forward(), door.Backward()
		},
		"the outer clip last": func(door *tween.Clip) (open, shut wait.Instruction) {
			return door.Forward(), tween.NewClip(tween.Nest(0, door)).Backward()
		},
	} {
		t.Run(name, func(t *testing.T) {
			loadsAsItPlays(t, func(g *game) wait.Instruction {
				door := g.swing(new(float64), 500*ms)
				open, shut := plays(door)
				return wait.Sequence(
					wait.All(wait.Sequence(save.Timer("stay", 2*time.Second), save.Clip("shut", shut)), save.Clip("open", open)),
					save.Timer("rest", 2*time.Second), save.Clip("again", door.Forward()))
			}, 1500*ms, 2500*ms, 3500*ms)
		})
	}
}

func TestAClipThatWasTakenOverKeepsItsPlaceInATie(t *testing.T) {
	loadsAsItPlays(t, func(g *game) wait.Instruction {
		c := g.swing(new(float64), 700*ms)
		return wait.All(
			wait.Sequence(save.Clip("swing", c.FromStart()), g.effect("swung")),
			save.Step("take over", wait.Do(func() { c.Seek(0) })),
			wait.Sequence(save.Timer("a", 500*ms), save.Timer("b", 500*ms), g.effect("rested")))
	}, 250*ms, 600*ms, 800*ms)
}

func TestASectionKeepsTheCuesThatItTookOver(t *testing.T) {
	script := func(g *game) wait.Instruction {
		quit := tween.Cue("quit", func() { g.Note("quit"); g.StopAll() }, 500*ms)
		c := tween.NewClip(quit, g.cue("hit", 500*ms), tween.Lasts(time.Second))
		return wait.All(wait.Sequence(save.Timer("rest", 500*ms), save.Clip("back", c.Section("hit", ""))), save.Clip("out", c.FromStart()))
	}
	g := begin(t, nil, script)
	g.Pass(time.Second)
	g.Expect("quit")
	g = begin(t, g.save(), script)
	g.Pass(time.Second)
	g.Expect("hit")
}
