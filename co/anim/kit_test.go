package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait/tune"
)

func TestMain(m *testing.M) { testkit.Main(m, 200) }

const ms = time.Millisecond

// keys returns linear keys from pairs of a time in milliseconds and a value.
func keys(pairs ...float64) (keys []anim.Key) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		keys = append(keys, anim.Key{At: time.Duration(pairs[0] * float64(ms)), Value: pairs[1]})
	}
	return keys
}

// times returns the keys of a cue, from milliseconds.
func times(at ...time.Duration) (keys []anim.Key) {
	for _, t := range at {
		keys = append(keys, anim.Key{At: t * ms})
	}
	return keys
}

// boxRig is a box with a lid. Its first state is "rest", which has no keys.
func boxRig(states ...anim.State) *anim.Rig {
	return &anim.Rig{
		Name:    "box",
		Parts:   []anim.Part{{Name: "box"}, {Name: "lid", Parent: "box"}},
		Numbers: []anim.Number{{Name: "glow", Max: 10}, {Name: "hit", Max: 1, Jumps: true}},
		Cues:    []string{"tick", "tock"},
		States:  append([]anim.State{{Name: "rest"}}, states...),
	}
}

// A bench is one animator in a group of its own. Its cues leave notes with the group's time.
type bench struct {
	*testkit.Rig
	t     *testing.T
	group *co.Group
	sheet *sheet.Sheet
	a     *anim.Animator
}

func newBench(t *testing.T, rig *anim.Rig, file string) *bench {
	b := &bench{Rig: testkit.New(t), t: t, sheet: sheet.New(nil, nil)}
	b.group = b.NewGroup()
	b.reload(file)
	b.a = anim.New(b.group, rig, (*tune.Sheet)(b.sheet))
	b.listen(rig)
	return b
}

func box(t *testing.T, states ...anim.State) *bench { return newBench(t, boxRig(states...), `{}`) }

func (b *bench) listen(rig *anim.Rig) {
	for _, cue := range rig.Cues {
		b.a.OnCue(cue, func() { b.Note(cue, b.group.Now()) })
	}
}

func (b *bench) reload(file string) {
	values, err := sheet.Parse([]byte(file))
	require.NoError(b.t, err)
	b.sheet.Replace(values)
}

// set sets a state, and lets time pass.
func (b *bench) set(state string, d time.Duration) *bench {
	b.a.Set(state)
	return b.after(d)
}

func (b *bench) after(d time.Duration) *bench {
	b.t.Helper()
	b.Pass(d)
	return b
}

func partsOf(a *anim.Animator) map[string]anim.Placed {
	parts := map[string]anim.Placed{}
	for p := range a.Parts(anim.At(0, 0)) {
		parts[p.Name] = p
	}
	return parts
}

func (b *bench) part(name string) anim.Placed {
	b.t.Helper()
	p, seen := partsOf(b.a)[name]
	require.True(b.t, seen, "%s is unseen", name)
	return p
}

func (b *bench) wantX(x float64) *bench {
	b.t.Helper()
	assert.InDelta(b.t, x, b.part("box").Matrix[2], 1e-6, "x at %v", b.group.Now())
	return b
}

func (b *bench) wantScale(scale float64) *bench {
	b.t.Helper()
	assert.InDelta(b.t, scale, b.part("box").Matrix[0], 1e-6, "scale at %v", b.group.Now())
	return b
}

func (b *bench) wantAlpha(alpha float64) *bench {
	b.t.Helper()
	assert.InDelta(b.t, alpha*255, partsOf(b.a)["box"].Color.A, 0.501, "alpha at %v", b.group.Now())
	return b
}

func (b *bench) wantAwake(awake bool) *bench {
	b.t.Helper()
	in, needed := b.NextTick()
	assert.Equal(b.t, awake, needed && in == 0, "whether the host is awake at %v", b.group.Now())
	return b
}
