package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tune"
)

// An editor is a listener that keeps what it is told.
type editor struct {
	read     map[sheet.Name]int
	animator rig.Animator
	solo     *rig.Solo
}

func (e *editor) Read(r sheet.Reading)           { e.read[r.Name]++ }
func (*editor) Built(string, *clip.Clip)         {}
func (e *editor) Bound(a rig.Animator)           { e.animator = a }
func (*editor) Began(rig.Animator, string, bool) {}
func (*editor) Drawn(rig.Animator, [6]float64)   {}
func (e *editor) Solo(rig.Animator) *rig.Solo    { return e.solo }

func edited(t *testing.T, file string, states ...anim.State) (*bench, *editor) {
	b, e, r := box(t), &editor{read: map[sheet.Name]int{}}, boxRig(states...)
	b.sheet = sheet.New(nil, e)
	b.reload(file)
	b.a = anim.New(b.group, r, (*tune.Sheet)(b.sheet))
	b.listen(r)
	return b, e
}

func TestTheEditorIsToldOnceOfEachValueThatTheOutlineNames(t *testing.T) {
	_, e := edited(t, `{"then": {"box/sway": "idle", "box/idle": "idle"}}`, sway)
	o, named := e.animator.Outline(), map[sheet.Name]int{}
	tracks := o.Numbers
	for _, p := range o.Parts {
		named[p.PivotX.Name], named[p.PivotY.Name], tracks = 1, 1, append(tracks, p.Tracks...)
	}
	for _, s := range o.States {
		named[s.BlendName], named[s.ThenName] = 1, 1
		for _, track := range tracks {
			named[track.Rest.Name], named[sheet.Name{Kind: sheet.Track, Name: s.Clip, Track: track.Name}] = 1, 1
		}
		for _, cue := range append([]string{clip.LastsName}, o.Cues...) {
			named[sheet.Name{Kind: sheet.Track, Name: s.Clip, Track: cue}] = 1
		}
	}
	assert.Equal(t, named, e.read)
	require.Len(t, o.States, 3)
	assert.True(t, o.States[2].MadeUp)
}

func TestASoloShowsAStateAsItIsKeyed(t *testing.T) {
	hover := anim.State{Name: "hover", Then: "sway", Keys: anim.Keys{"box/x": keys(400, 16)}}
	b, e := edited(t, `{"numbers": {"box/box/x": 100}}`, hover, sway, slide)
	b.set("slide", time.Second).Log = nil
	for x, solo := range map[float64]rig.Solo{
		100: {}, 104: {State: "hover", At: 100 * ms}, 116: {State: "hover", At: 700 * ms}, 110: {State: "hover", At: 700 * ms, GoOn: true},
	} {
		e.solo = &solo
		b.wantX(x)
		assert.Equal(t, x-100, e.animator.Places(anim.At(0, 0).Matrix, &solo)[0].Values[rig.X])
	}
	e.animator.CallCues(rig.Solo{State: "hover", At: 700 * ms, GoOn: true}, -1)
	b.Expect("tock 1s", "tock 1s")
}

func TestTheGameDoesNotUndoTheEditorsSetByRepeatingItsOwn(t *testing.T) {
	b, e := edited(t, `{}`, sway, slide)
	e.animator.Set("sway")
	b.set("rest", 450*ms).Play(e.animator.Play("slide"))
	assert.Equal(t, []rig.Showing{{State: "sway", At: 50 * ms, Turn: 2}, {State: "slide", IsPlay: true}}, e.animator.Showing())
	assert.Equal(t, "slide", b.set("slide", 0).a.State())
}
