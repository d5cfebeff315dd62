package anim_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait/tween"
)

func TestKeysAddToTheRestPoseOrMultiplyItOrReplaceIt(t *testing.T) {
	rig := boxRig(anim.State{Name: "up", Keys: anim.Keys{
		"box/x": keys(0, 5), "box/y": keys(0, 1), "box/rotation": keys(0, 60), "box/scale": keys(0, 3), "box/scale y": keys(0, 5),
		"box/alpha": keys(0, 0.2), "box/tint": {{Color: color.NRGBA{G: 200}}}, "glow": keys(0, 7),
	}})
	rig.Parts[0].At = image.Pt(100, 200)
	b := newBench(t, rig, `{"numbers": {"box/box/x": 30, "box/box/rotation": 30, "box/box/scale": 2, "box/box/scale x": 0.5,
		"box/box/alpha": 0.6, "box/glow": 3}, "colors": {"box/box/tint": "#ff000000"}}`)
	assert.Equal(t, color.NRGBA{R: 255, A: 153}, b.part("box").Color)
	assert.Equal(t, 3.0, b.a.Number("glow"))
	b.set("up", 100*ms)
	assert.Equal(t, [6]float64{0, -30, 35, 3, 0, 201}, b.part("box").Matrix)
	assert.Equal(t, color.NRGBA{G: 200, A: 51}, b.part("box").Color)
	assert.Equal(t, 7.0, b.a.Number("glow"))
}

func TestAPartTurnsAndScalesAboutItsPivotAndCarriesItsChildren(t *testing.T) {
	rig := boxRig()
	rig.Parts = []anim.Part{{Name: "lid", Parent: "box", At: image.Pt(10, 4)}, {Name: "box"}}
	b := newBench(t, rig, `{"numbers": {"box/box/pivot x": 10, "box/box/pivot y": 4, "box/box/rotation": 37, "box/box/scale": 3,
		"box/box/alpha": 0.5, "box/lid/alpha": 0.4}, "colors": {"box/box/tint": "#80ffff", "box/lid/tint": "#8033ff"}}`)
	parts := slices.Collect(b.a.Parts(anim.At(0, 0)))
	require.Equal(t, []string{"lid", "box"}, []string{parts[0].Name, parts[1].Name})
	sin, cos := math.Sincos(37 * math.Pi / 180)
	assert.InDeltaSlice(t, []float64{3 * cos, -3 * sin, 10, 3 * sin, 3 * cos, 4}, parts[0].Matrix[:], 1e-9)
	assert.Equal(t, color.NRGBA{R: 64, G: 51, B: 255, A: 51}, parts[0].Color)
}

func TestAnUnseenPartAndItsChildrenAreLeftOut(t *testing.T) {
	for _, track := range []string{"alpha", "scale", "scale x", "scale y"} {
		assert.Empty(t, partsOf(newBench(t, boxRig(), `{"numbers": {"box/box/`+track+`": 0}}`).a), track)
		b := box(t, anim.State{Name: "open", Keys: anim.Keys{"lid/" + track: keys(0, 0)}}).set("open", 100*ms)
		assert.Len(t, partsOf(b.a), 1, track)
	}
}

func TestOneAnimatorIsPlacedInsideAnother(t *testing.T) {
	b := newBench(t, boxRig(anim.State{Name: "slide", Keys: anim.Keys{"lid/x": keys(0, 0, 100, 10)}}), `{"numbers": {"box/lid/alpha": 0.5}}`)
	b.set("slide", 50*ms)
	var lids []anim.Placed
	for outer := range b.a.Parts(anim.At(100, 7).Scale(-2, 1)) {
		for inner := range b.a.Parts(outer.At(1, 1)) {
			if inner.Name == "lid" {
				lids = append(lids, inner)
			}
		}
	}
	assert.Equal(t, []anim.Placed{
		{Name: "lid", Matrix: [6]float64{-2, 0, 88, 0, 1, 8}, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 128}},
		{Name: "lid", Matrix: [6]float64{-2, 0, 78, 0, 1, 8}, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 64}},
	}, lids)
}

func TestPartsMayBeLeftEarly(t *testing.T) {
	b := box(t, slide).set("slide", 100*ms)
	for p := range b.a.Parts(anim.At(0, 0)) {
		assert.Equal(t, "box", p.Name)
		break
	}
	b.wantX(10)
}

func TestANumberWithNoRangeTakesAnyValue(t *testing.T) {
	rig := boxRig(anim.State{Name: "far", Keys: anim.Keys{"glow": keys(0, -1e12)}})
	rig.Numbers[0].Max = 0
	assert.Equal(t, -1e12, newBench(t, rig, `{}`).set("far", 100*ms).a.Number("glow"))
}

func TestAPartContainsThePointsThatItCovers(t *testing.T) {
	p := anim.Placed{Matrix: [6]float64{0, -2, 100, 2, 0, 50}, Bounds: image.Rect(0, 0, 10, 5)}
	assert.True(t, p.Contains(100, 50))
	assert.True(t, p.Contains(90.1, 69.9))
	assert.False(t, p.Contains(90, 60))
	assert.False(t, p.Contains(101, 51))
	assert.False(t, p.Scale(0, 1).Contains(100, 50))
}

func TestASheetsUnknownNamesAndWrongKindsAreIgnored(t *testing.T) {
	b := newBench(t, boxRig(anim.State{Name: "up", Keys: anim.Keys{"box/x": keys(0, 5)}}), `{"then": {"box/gone": "up"}, "clips": {
		"box/up": {"handle/x": [{"at": "9s", "value": 1}], "box/cell": [{"at": "9s", "value": 1}], "box/x": [{"at": "9s", "value": "#ffffff"}]}}}`)
	b.set("up", 100*ms).wantX(5)
	assert.False(t, b.a.Playing("up"))
}

func spriteRig(states ...anim.State) *anim.Rig {
	sprite := &anim.Sprite{Tags: map[string][]int{"walk": {1, 2}, "wave": {0, 1, 2, 1, 0}, "stare": {3, 3, 3}}}
	for i := range 4 {
		sprite.Cells = append(sprite.Cells, anim.Cell{Source: image.Rect(10*i, 0, 11*i+1, 8), Offset: image.Pt(i, 2), Duration: 10 * ms})
	}
	rig := boxRig(states...)
	rig.Parts[0].Sprite, rig.Parts[0].Bounds = sprite, image.Rect(-8, -16, 8, 0)
	return rig
}

func (b *bench) cells(n int) (cells []int) {
	for range n {
		cells = append(cells, b.part("box").Cell)
		b.Pass(10 * ms)
	}
	return cells
}

func TestAStateWithTheNameOfATagPlaysItsCells(t *testing.T) {
	b := newBench(t, spriteRig(anim.State{Name: "walk"}, anim.State{Name: "wave", Loop: true}, anim.State{Name: "stare", Loop: true}), `{}`)
	assert.Equal(t, []int{1, 2, 2, 2}, b.set("walk", 0).cells(4))
	assert.Equal(t, image.Rect(-6, -14, -3, -6), b.part("box").Bounds)
	assert.Equal(t, []int{0, 1, 2, 1, 0, 1, 2, 1, 0}, b.set("wave", 0).cells(9), "a looped ping-pong shows each end once")

	b.set("stare", 29*ms)
	assert.True(t, b.a.Playing("stare"))
	b.Play(b.a.Play("wave"))
	assert.Equal(t, []int{0, 1, 2, 1, 0, 3}, b.cells(6), "a play is the whole tag, and gives its cell back at once")
}

func TestCellsAndJumpingNumbersAreInRangeAndNeverGlide(t *testing.T) {
	b := newBench(t, spriteRig(anim.State{Name: "walk"}), `{"clips": {"box/walk": {
		"box/cell": [{"at": "0s", "value": 0.6}, {"at": "20ms", "value": 99}, {"at": "30ms", "value": -4, "ease": "OutBack"}],
		"hit": [{"at": "0s", "value": 5}, {"at": "1s", "value": 0}]}}}`)
	assert.Equal(t, []int{1, 1, 3, 0}, b.set("walk", 0).cells(4))
	assert.Equal(t, 1.0, b.a.Number("hit"))
	assert.Equal(t, 0.0, b.set("rest", 0).a.Number("hit"))
}

func TestATrackIsWorkedOutAsAClipsIs(t *testing.T) {
	red, blue := color.NRGBA{R: 250, G: 30, A: 255}, color.NRGBA{G: 99, B: 240, A: 255}
	var x float64
	var tint color.NRGBA
	clip := tween.NewClip(
		tween.Keys("x", &x).At(20*ms, 0, nil).At(50*ms, 7, tween.OutBack).At(50*ms, -3, nil).At(90*ms, 1.1, tween.InOutCubic),
		tween.ColorKeys("tint", &tint).At(0, red, nil).At(97*ms, blue, tween.OutBack),
	)
	b := box(t, anim.State{Name: "go", Keys: anim.Keys{
		"box/x":    {{At: 90 * ms, Value: 1.1, Ease: tween.InOutCubic}, {At: 20 * ms}, {At: 50 * ms, Value: 7, Ease: tween.OutBack}, {At: 50 * ms, Value: -3}},
		"box/tint": {{Color: red, Ease: tween.Hold}, {At: 97 * ms, Color: blue, Ease: tween.OutBack}},
	}}).set("go", 0)
	for range 100 {
		clip.Seek(b.group.Now())
		require.Equal(t, x, b.part("box").Matrix[2])
		require.Equal(t, tint, b.part("box").Color)
		b.Pass(ms)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	b := newBench(t, spriteRig(
		anim.State{Name: "walk", Loop: true, Keys: anim.Keys{"tick": times(5)}},
		anim.State{Name: "sway", Loop: true, Keys: anim.Keys{"lid/rotation": keys(0, 5, 50, 20, 100, 5), "glow": keys(0, 4)}},
	), `{}`)
	var sum float64
	b.a.OnCue("tick", func() { sum++ })
	frames := func() {
		for i := range 12 {
			b.a.Set([]string{"walk", "sway", "rest"}[i/4])
			if b.Tick(7*ms) != nil {
				t.Fail()
			}
			for p := range b.a.Parts(anim.At(1, 2).Scale(-1, 1)) {
				sum += p.Matrix[2] + b.a.Number("glow")
			}
			b.NextTick()
		}
	}
	frames()
	assert.Zero(t, testkit.Allocations(frames))
}
