package tween_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func markedClip(r *testkit.Rig, x *float64) *tween.Clip {
	cue := func(name string, at ...time.Duration) tween.Track {
		return tween.Cue(name, func() { r.Note(name, *x) }, at...)
	}
	return tween.NewClip(ramp(x), cue("zero", 0), cue("a", 900*milli, 200*milli), cue("b", 600*milli), cue("with b", 600*milli), cue("end", time.Second))
}

func TestSectionsThatFollowOneAnotherCallEachCueOnce(t *testing.T) {
	r, x := testkit.New(t), 0.0
	c := markedClip(r, &x)
	task := r.Play(wait.Sequence(r.After(c.Section("", "zero"), "|"), r.After(c.Section("zero", "a"), "|"), r.After(c.Section("a", "b"), "|"), c.Section("b", "")))
	assert.Equal(t, 60, r.TicksUntilDone(task, time.Second/60))
	r.Expect("zero 0", "|", "a 20", "|", "b 60", "with b 60", "|", "a 90", "end 100")
}

func TestASectionSeeksAndGoesBackIfTheCodeSaysSo(t *testing.T) {
	r, x := testkit.New(t), 0.0
	c := markedClip(r, &x)
	task := r.Play(c.Section("b", "a"))
	assert.Equal(t, 60.0, x)
	assert.Equal(t, 4, r.TicksUntilDone(task, 100*milli))
	assert.Equal(t, 20.0, x)
	r.Expect()
	assert.Equal(t, `Clip.Section("b", "a")`, c.Section("b", "a").String())
}

func TestASectionOfANameWithNoTimePanicsAtTheCall(t *testing.T) {
	c := tween.NewClip(tween.Cue("unplaced", func() {}), tween.Keys("x", new(int)).At(0, 0, nil), tween.Nest(0, tween.NewClip(tween.Cue("inner", func() {}, 0))))
	for _, name := range []string{"missing", "unplaced", "x", "inner"} {
		want := `tween.Clip.Section: the clip's own code has no time for a cue "` + name + `": add tween.Cue("` + name + `", f, at) to its tracks`
		assert.PanicsWithValue(t, want, func() { c.Section(name, "") })
		assert.PanicsWithValue(t, want, func() { c.Section("", name) })
	}
}

func TestALoopShowsItsLastSpriteForAsLongAsItLasts(t *testing.T) {
	r, cell := testkit.New(t), 0
	r.Play(wait.Loop(tween.NewClip(tween.Keys("cell", &cell).At(0, 1, nil).At(200*milli, 2, tween.Hold), tween.Lasts(400*milli)).FromStart()))
	var shown []int
	for range 8 {
		shown = append(shown, cell)
		r.Pass(100 * milli)
	}
	assert.Equal(t, []int{1, 1, 2, 2, 1, 1, 2, 2}, shown)
}

func TestBlendDoesNotFadeATrackThatOnlyJumps(t *testing.T) {
	var cell int
	first := tween.Keys("cell", &cell).At(0, 40, nil)
	for name, test := range map[string]struct {
		track tween.Track
		want  []int
	}{
		"Hold":                 {first.At(300*milli, 41, tween.Hold), []int{40, 40, 40, 41, 41}},
		"a last key that pads": {first.At(300*milli, 41, tween.Hold).At(time.Second, 41, nil), []int{40, 40, 40, 41, 41}},
		"two keys at one time": {first.At(300*milli, 40, nil).At(300*milli, 41, nil), []int{40, 40, 40, 41, 41}},
		"steps":                {first.At(400*milli, 42, parsed(t, "steps(2)")), []int{40, 40, 41, 41, 42}},
		"one held cell":        {tween.Keys("cell", &cell).At(0, 40, tween.Hold), []int{40, 40, 40, 40, 40}},
		"a pose":               {first, []int{2, 12, 21, 31, 40}},
		"a jump and a glide":   {first.At(time.Second, 41, tween.Hold).At(2*time.Second, 50, nil), []int{2, 12, 21, 31, 40}},
	} {
		r := testkit.New(t)
		cell = 2
		r.Play(tween.NewClip(test.track).Blend(400 * milli))
		var shown []int
		for range test.want {
			shown = append(shown, cell)
			r.Pass(100 * milli)
		}
		assert.Equal(t, test.want, shown, name)
	}
}
