package anim_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func (b *bench) save() []byte {
	saved, err := json.Marshal(b.a)
	require.NoError(b.t, err)
	return saved
}

func load(t *testing.T, rig *anim.Rig, saved []byte) *bench {
	b := newBench(t, rig, `{}`)
	b.a = new(anim.Animator)
	require.NoError(t, json.Unmarshal(saved, b.a))
	b.a.Bind(b.group, rig, nil)
	b.listen(rig)
	return b
}

func TestAStoredAnimatorOfFormat1Opens(t *testing.T) {
	stored, err := os.ReadFile("testdata/format-1.json")
	require.NoError(t, err)
	left := anim.State{Name: "left", Loop: true, Keys: anim.Keys{"lid/y": keys(0, 0, 100, -10, 200, 0), "tock": times(150)}}
	b := load(t, boxRig(left, swing, flinch, squash), stored)
	assert.JSONEq(t, string(stored), string(b.save()))
	assert.Equal(t, "left", b.a.State())
	assert.Equal(t, []bool{true, false, true, true}, []bool{b.a.Playing("left"), b.a.Playing("swing"), b.a.Playing("flinch"), b.a.Playing("squash")})
	assert.Equal(t, 6.0, b.wantX(-2.5).wantScale(3).a.Number("glow"))
	assert.InDelta(t, 3*(-5+4*0.5), b.part("lid").Matrix[5], 1e-9)
	b.after(200*ms).wantScale(2).Expect("tock 0s", "tock 200ms")
}

func TestALoadedPlayGoesOnWithNoTask(t *testing.T) {
	b := box(t, swing)
	b.Play(b.a.Play("swing"))
	b = load(t, boxRig(swing), b.after(200*ms).save()).wantX(20).wantAwake(true)
	b.after(250 * ms).wantX(20).after(50 * ms).wantX(0).wantAwake(false).Expect("tick 100ms")
}

func TestAPlayJoinsTheLoadedOneUntilTheClockMoves(t *testing.T) {
	b := box(t, swing)
	b.Play(b.a.Play("swing"))
	saved := b.after(200 * ms).save()
	for wait, ticks := range map[time.Duration]int{0: 2, 1: 4} {
		b = load(t, boxRig(swing), saved).after(wait)
		assert.Equal(t, ticks, b.TicksUntilDone(b.Play(b.a.Play("swing")), 100*ms))
	}
}

func TestASavedScriptOfAnimatorsLoadsAnywhere(t *testing.T) {
	rig := boxRig(slide, swing)
	var game struct {
		Rows     [2]anim.Animator
		Progress save.Progress
		Ticks    int
	}
	cotest.SaveEverywhere(t, 5*time.Second, func(g *co.Group, saved []byte) func() []byte {
		game.Rows, game.Progress, game.Ticks = [2]anim.Animator{}, save.Progress{}, 0
		if saved != nil {
			require.NoError(t, json.Unmarshal(saved, &game))
		}
		first, second := &game.Rows[0], &game.Rows[1]
		for _, a := range []*anim.Animator{first, second} {
			a.Bind(g, rig, nil)
			a.OnCue("tick", func() { game.Ticks++ })
		}
		g.Play(save.Run(&game.Progress, wait.Sequence(
			save.Step("slide", wait.Lazy(func() wait.Instruction {
				first.Set("slide")
				return first.UntilEnded("slide")
			})),
			save.Step("swing", tween.Stagger(150*ms, first.Play("swing"), second.Play("swing"))),
		)))
		return func() []byte {
			data, err := json.Marshal(game)
			require.NoError(t, err)
			return data
		}
	}, func() { assert.Equal(t, 3+2+2, game.Ticks) })
}

func TestASaveOutlivesAChangeToTheRig(t *testing.T) {
	b := box(t, slide, swing, flinch).set("slide", 100*ms)
	b.Play(b.a.Play("swing"))
	b.after(50 * ms).Play(b.a.Play("flinch"))
	b = load(t, &anim.Rig{Name: "box", Parts: []anim.Part{{Name: "box"}}, States: []anim.State{{Name: "new"}}}, b.save()).wantX(0)
	assert.Equal(t, "new", b.a.State())
	assert.False(t, b.a.Playing("new"))
}

func TestAnUnboundAnimatorIsSavedAsItWasLoaded(t *testing.T) {
	zero, err := json.Marshal(anim.Animator{})
	require.NoError(t, err)
	assert.Equal(t, "rest", load(t, boxRig(), zero).a.State())
	for _, saved := range []string{`{"format":1}`, `{"format":1,"state":"slide","at":5}`} {
		var a anim.Animator
		require.NoError(t, json.Unmarshal([]byte(saved), &a))
		require.NoError(t, a.UnmarshalJSON([]byte("null")))
		again, err := json.Marshal(a)
		require.NoError(t, err)
		assert.Equal(t, saved, string(again))
	}
}

func TestWrongJSONIsAnError(t *testing.T) {
	for data, want := range map[string]string{
		`{"format": 2, "at": "soon"}`: "format 2 is later than this program reads",
		`{"format": 1, "at": "soon"}`: "is damaged",
		`{"format": 1, "at": -1}`:     "negative time",
		`[]`:                          "is damaged",
		`{}`:                          `it lacks "format": 1`,
	} {
		assert.ErrorContains(t, json.Unmarshal([]byte(data), new(anim.Animator)), want)
	}
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"format": 1}`), box(t).a), "unmarshal into a zero Animator, and then call Bind")
}

func FuzzLoad(f *testing.F) {
	stored, err := os.ReadFile("testdata/format-1.json")
	require.NoError(f, err)
	f.Add(stored)
	f.Add([]byte(`{"format":1,"state":"sway","at":9223372036854775807,"phase":9223372036854775807,"owed":9223372036854775807,
		"plays":[{"state":"swing","at":-9223372036854775808,"owed":-5,"blend":{"box/x":1e308}},{"state":"swing","at":9223372036854775807,"owed":7}],
		"releases":[{"track":"box/x","amount":-1e308,"at":9223372036854775807,"length":-1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if json.Unmarshal(data, new(anim.Animator)) != nil {
			return
		}
		b := load(t, boxRig(sway, swing, flinch, squash), data)
		b.Play(b.a.Play("swing"))
		for range 3 {
			requireInRange(t, b.after(150*ms).a)
			b.save()
		}
		assert.Less(t, len(b.Log), 10+len(data))
	})
}
