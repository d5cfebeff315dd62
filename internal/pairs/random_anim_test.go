package pairs_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// These are random programs with animators. Each dialect holds the one before.
var (
	// animated is the same at any frame rate.
	animated = dialect{
		leaves:   "set+ended set+ended play play timer scale join",
		wrappers: "timeout deadline repeat every named unscaled scaleDuring",
		parents:  "sequence script all stagger stagger",
	}
	// animatedInFrames is played by a skip as by ticks.
	animatedInFrames = animated.plus(dialect{
		leaves: "frames pause+resume pauseGroup+resumeGroup stop stopAll panic", wrappers: "try", parents: "select",
	})
	// animatedAndUnruly depends on the calls alone.
	animatedAndUnruly = animatedInFrames.plus(dialect{
		leaves: "reload+set reload+ended skip skipGroup", wrappers: "skippable unlessSkipped", parents: "skippableBy",
	})
)

var doorRig = &anim.Rig{
	Name:  "door",
	Parts: []anim.Part{{Name: "frame"}, {Name: "leaf", Parent: "frame"}},
	Cues:  []string{"creak", "bang"},
	States: []anim.State{
		{Name: "shut", Keys: anim.Keys{"frame/alpha": {{Value: 1}, {At: 3 * beat}}, "bang": {{At: 3 * beat}}}},
		{Name: "open", Then: "sway", Keys: anim.Keys{"leaf/x": {{}, {At: 4 * beat, Value: 50, Ease: tween.OutQuad}}, "creak": {{}, {At: beat}}}},
		{Name: "sway", Loop: true, Keys: anim.Keys{"leaf/y": {{}, {At: beat, Value: 9}, {At: 5 * beat}}, "creak": {{At: 2 * beat}}}},
		{Name: "rattle", Keys: anim.Keys{"leaf/x": {{At: 2 * beat, Value: -7}}, "bang": {{At: beat}}}},
		{Name: "flash", Keys: anim.Keys{"frame/scale": {{Value: 2}, {At: 2 * beat, Value: 1}}}},
	},
}

var doorSheets = []string{
	`{}`,
	`{"then": {"door/shut": "rattle", "door/sway": ""}, "clips": {"door/open": {"(lasts)": [{"at": "150ms"}]}}}`,
	`{"then": {"door/flash": "flash"}, "clips": {"door/flash": {"creak": [{"at": "30ms"}]}, "door/open": {"leaf/x": []}}}`,
}

// An animatedScene adds two animators to a scene, in its stage and in the stage's grandchild.
type animatedScene struct {
	*scene
	sheet *sheet.Sheet
	doors [2]*anim.Animator
}

func newAnimatedScene(t require.TestingT) *animatedScene {
	c := &animatedScene{scene: newScene(t, nil), sheet: sheet.New(nil, nil)}
	c.detail = func() string { return roughly(c.stage().Now()) + c.poses() }
	return c
}

func (c *animatedScene) begin(routines []node) *animatedScene {
	for i := range c.doors {
		c.doors[i] = anim.New(c.groups[2*i], doorRig, (*tune.Sheet)(c.sheet))
		for _, cue := range doorRig.Cues {
			c.doors[i].OnCue(cue, func() { c.note(cue, i) })
		}
	}
	c.stage().Play(wait.Loop(wait.Duration(time.Hour))) // a set state alone would not keep a skip going
	for i, n := range routines {
		c.tasks = append(c.tasks, nil)
		c.tasks[i] = c.groups[i].Play(c.build(n))
	}
	return c
}

func (c *animatedScene) poses() (text string) {
	for _, door := range c.doors {
		for p := range door.Parts(anim.At(0, 0)) {
			if p.Color.A > 0 { // a nanosecond can decide whether a fainter part is seen
				text += fmt.Sprint(" ", p.Name, blur(p.Matrix[0]), blur(p.Matrix[2]), blur(p.Matrix[5]))
			}
		}
	}
	return text
}

func (c *animatedScene) end() string {
	c.note("in the end", c.poses())
	return c.scene.end()
}

func (c *animatedScene) build(n node) wait.Instruction {
	if n.Kids != nil {
		kids := make([]wait.Instruction, len(n.Kids))
		for i, kid := range n.Kids {
			kids[i] = c.build(kid)
		}
		return c.buildParent(n, kids)
	}
	door, state := c.doors[n.M%2], doorRig.States[n.N].Name
	switch n.Kind {
	case "set":
		return wait.Do(func() { door.Set(state) })
	case "ended":
		return wait.Sequence(wait.Do(func() { door.Set(state) }), wait.Timeout(nil, 9*beat, door.UntilEnded(state)), c.say(n.name()))
	case "play":
		return wait.Sequence(door.Play(state), c.say(n.name()))
	case "reload":
		values, err := sheet.Parse([]byte(doorSheets[n.N%len(doorSheets)]))
		require.NoError(c.t, err)
		return wait.Do(func() { c.sheet.Replace(values) })
	}
	return c.scene.build(n)
}

func drawRoutines(t *rapid.T, from dialect) (*drawer, []node) {
	d := newDrawer(t, from)
	return d, d.nodesOf(1+d.below(3), 3)
}

func TestRandomAnimatorsAreTheSameAtAnyRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, routines := drawRoutines(t, animated)
		play := func(rate int) string {
			c := newAnimatedScene(t).begin(routines)
			c.ticks(playedFrames*rate/plainRate, rate)
			return c.end()
		}
		rate := []int{5, 10, 50, 250}[d.below(4)]
		require.Equal(t, play(plainRate), play(rate), "%v at %d", routines, rate)
	})
}

func TestASkipOfRandomAnimatorsEndsAsPlayDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, routines := drawRoutines(t, animatedInFrames)
		want := newAnimatedScene(t).begin(routines)
		want.ticks(playedFrames, plainRate)

		played, skipped := d.below(12), 3*(1+d.below(12))
		c := newAnimatedScene(t).begin(routines)
		c.ticks(played, plainRate).stage().Skip(time.Duration(skipped) * time.Second / plainRate)
		c.ticks(playedFrames-played-skipped, plainRate)
		require.Equal(t, want.end(), c.end(), "%v, skipped for %d frames after %d", routines, skipped, played)
	})
}

// The recorded game draws, saves and sleeps, and its replay does none of those.
func TestRandomAnimatorsAreReplayedWhateverTheHostReads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, routines := drawRoutines(t, animatedAndUnruly)
		begin := func(c *animatedScene) {
			c.detail = func() string { return fmt.Sprint(c.stage().Now()) }
			c.begin(routines)
		}
		var file bytes.Buffer
		live := newAnimatedScene(t)
		tape.Record(live.s, &file)
		begin(live)
		for range playedFrames {
			live.poses()
			live.s.NextTick()
			_, err := json.Marshal(live.doors)
			require.NoError(t, err)
			live.ticks(1, plainRate)
		}

		replay := newAnimatedScene(t)
		played, err := tape.Play(replay.s, &file)
		require.NoError(t, err)
		begin(replay)
		for range playedFrames {
			require.NoError(t, played.Step(), "%v", routines)
		}
		require.Equal(t, live.end(), replay.end(), "%v", routines)
	})
}
