package preview_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// paceOf returns when a clip of 250 ms, with a cue at 100, is played: pairs of the scene's milliseconds and the clip's.
// Its other plays follow, each after a bar.
func paceOf(t *testing.T, play func(st *preview.Stage, g *co.Group, c *tween.Clip)) string {
	s := sceneOf(func(st *preview.Stage) {
		c := st.Sheet().Clip("c", tween.Keys("x", new(float64)).At(250*ms, 1, nil), tween.Cue("hit", func() {}, 100*ms))
		play(st, st.NewGroup(), c)
	})
	s.Length = 3 * time.Second
	var reply struct {
		Plays []struct {
			First  [][2]float64
			Others [][][2]float64
		}
	}
	require.NoError(t, json.Unmarshal(get(preview.Handler(s), "/?get=timeline&scene=s").Body.Bytes(), &reply))
	var words []string
	for _, plays := range reply.Plays {
		for i, pace := range append([][][2]float64{plays.First}, plays.Others...) {
			if i > 0 {
				words = append(words, "|")
			}
			for _, pair := range pace {
				words = append(words, fmt.Sprintf("%.0f:%.0f", pair[0]*1000/60, pair[1]))
			}
		}
	}
	return strings.Join(words, " ")
}

const ms = time.Millisecond

func TestAClipsTimesStandWhereTheyArePlayed(t *testing.T) {
	hitStop := func(g *co.Group) wait.Instruction { return g.ScaleDuring(0, wait.Unscaled(wait.Duration(80*ms))) }
	for name, c := range map[string]struct {
		want string
		play func(*preview.Stage, *co.Group, *tween.Clip)
	}{
		"never played": {"", func(*preview.Stage, *co.Group, *tween.Clip) {}},
		"begun between frames": {"5:0 255:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(wait.Duration(5*ms), c.FromStart()))
		}},
		"beside a hit-stop": {"0:0 80:0 330:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.All(c.FromStart(), hitStop(g)))
		}},
		"paused on the way": {"0:0 30:30 530:30 750:250", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(c.FromStart())
			st.Play(wait.Sequence(wait.Duration(30*ms), g.PauseDuring(wait.Duration(500*ms))))
		}},
		"paused at the end of a frame": {"0:0 50:50 550:50 750:250", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(c.FromStart())
			st.Play(wait.Sequence(wait.Duration(50*ms), g.PauseDuring(wait.Duration(500*ms))))
		}},
		"in sections with a short wait between": {"0:0 100:100 105:100 255:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.Section("", "hit"), wait.Duration(5*ms), c.Section("hit", "")))
		}},
		"slowed on the way": {"0:0 30:30 130:80 300:250", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(c.FromStart())
			st.Play(wait.Sequence(wait.Duration(30*ms), g.ScaleDuring(0.5, wait.Duration(100*ms))))
		}},
		"in sections": {"0:0 100:100 180:100 330:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.Section("", "hit"), hitStop(g), c.Section("hit", "")))
		}},
		"in sections with a wait between": {"0:0 100:100 600:100 750:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.Section("", "hit"), wait.Duration(500*ms), c.Section("hit", "")))
		}},
		"nested at half speed": {"1000:-100 1700:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.SetScale(0.5)
			g.Play(wait.Sequence(wait.Seconds(0.5), tween.NewClip(tween.Nest(100*ms, c)).FromStart()))
		}},
		"unscaled": {"0:0 250:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.SetScale(0.1)
			g.Play(wait.Sequence(wait.Unscaled(c.FromStart()), wait.Forever()))
		}},
		"cut short": {"0:0 120:120", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(wait.Timeout(new(bool), 120*ms, c.FromStart()), wait.Forever()))
		}},
		"repeated": {"0:0 250:250 | 250:0 500:250 | 500:0 750:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Repeat(3, c.FromStart()))
		}},
		"again beside a hit-stop": {"0:0 250:250 | 250:0 330:0 580:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.FromStart(), wait.All(c.FromStart(), hitStop(g))))
		}},
		"twice in sections": {"0:0 100:100 180:100 330:250 | 330:0 430:100 510:100 660:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Repeat(2, wait.Sequence(c.Section("", "hit"), hitStop(g), c.Section("hit", ""))))
		}},
		"with an intro": {"0:0 250:250 | 250:100 400:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.FromStart(), c.Section("hit", "")))
		}},
		"there and back": {"0:0 250:250 | 250:250 500:0", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(wait.Sequence(c.Forward(), c.Backward(), wait.Forever()))
		}},
		"turned back on the way": {"0:0 120:120 | 120:120 240:0", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(c.Forward())
			st.Play(wait.Sequence(wait.Duration(120*ms), c.Backward()))
		}},
		"begun again on the way": {"0:0 120:120 | 120:0 370:250", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(c.FromStart())
			st.Play(wait.Sequence(wait.Duration(120*ms), c.FromStart()))
		}},
		"only backward, and paused": {"| 0:250 30:220 530:220 750:0", func(st *preview.Stage, g *co.Group, c *tween.Clip) {
			c.Seek(time.Hour)
			g.Play(c.Backward())
			st.Play(wait.Sequence(wait.Duration(30*ms), g.PauseDuring(wait.Duration(500*ms))))
		}},
		"nested twice": {"0:0 750:750 | 0:-500 750:250", func(_ *preview.Stage, g *co.Group, c *tween.Clip) {
			g.Play(tween.NewClip(tween.Nest(0, c), tween.Nest(500*ms, c)).FromStart())
		}},
	} {
		assert.Equal(t, c.want, paceOf(t, c.play), name)
	}
}

func TestACrowdsPlaysAreLeftOffTheTimeline(t *testing.T) {
	others := func(things int, step func(*tween.Clip) wait.Instruction) int {
		return strings.Count(paceOf(t, func(st *preview.Stage, g *co.Group, _ *tween.Clip) {
			for range things {
				g.Play(step(st.Sheet().Clip("blink", tween.Lasts(5*ms))))
			}
		}), "|")
	}
	assert.Equal(t, 16, others(100, (*tween.Clip).FromStart))
	assert.Equal(t, 500, others(1, func(c *tween.Clip) wait.Instruction { return wait.Loop(c.FromStart()) }))
}
