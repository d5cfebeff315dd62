package pairs_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// goOnFromWhereTheyAre are the instructions that take over from an earlier run of themselves, and carry on its motion.
var goOnFromWhereTheyAre = []string{"tween.Spring.To", "tween.Spring.Follow", "tween.Clip.Forward", "tween.Clip.Backward"}

// TakenOverAgainAndAgain requires the motion of plain play, whoever plays the row again and however often.
func (circumstances) TakenOverAgainAndAgain(t *testing.T, r row) {
	if !slices.Contains(goOnFromWhereTheyAre, r.function()) || r.wrapping != nil || strings.Contains(r.name, "no length") {
		return
	}
	const lasts = 200 * time.Millisecond
	want := newWorld(t, plainRate).begin(r).frames(framesIn(lasts, plainRate))
	for how, arrange := range map[string]func(w *world, again func()) (beforeTick func()){
		"between ticks": func(_ *world, again func()) func() { return again },
		"from a post":   func(w *world, again func()) func() { return func() { w.s.Post(again) } },
		"from a timer": func(w *world, again func()) func() {
			w.s.Play(wait.Loop(wait.Sequence(wait.Duration(7*time.Millisecond), wait.Do(again))))
			return func() {}
		},
	} {
		for _, rate := range []int{5, 30, 60, 250} {
			w := newWorld(t, rate)
			var step wait.Instruction
			w.begin(r, into(&step))
			beforeTick := arrange(w, func() { w.stage.Play(step) })
			for range framesIn(lasts, rate) {
				beforeTick()
				w.idle(1)
			}
			requireLook(t, want.last(), w.look(), "%s at %d frames a second", how, rate)
			require.Equal(t, want.notes, w.notes, "%s at %d frames a second", how, rate)
		}
	}
}

// LosesItsVariables gives all that a motion could move to later tweens. The motion must write nothing more, but call
// its cues and end on time. A Do after it must be dropped.
func (circumstances) LosesItsVariables(t *testing.T, r row) {
	plain := plainPlay(t, r)
	moves := slices.ContainsFunc(plain.looks, func(l look) bool { return l != plain.looks[0] })
	if !strings.HasPrefix(r.name, "tween.") || r.wrapping != nil || !moves || r.ending != timer && r.ending != neverAlone {
		return
	}
	const brief = 10 * time.Millisecond
	for _, from := range []string{"between ticks", "from a post"} {
		w := newWorld(t, plainRate)
		w.begin(r, func(w *world, step wait.Instruction) wait.Instruction {
			return wait.Sequence(step, wait.Do(w.say("arrived")))
		}).frames(3)
		takeAll := func() {
			w.aside.Play(wait.All(
				tween.Move(&w.Point, vec{-1, -2}, brief, nil), tween.To(&w.X, -3, brief, nil), tween.To(&w.Spring.Value, -4, brief, nil),
				tween.To(&w.Result, -5, brief, nil), tween.Color(&w.Tint, color.NRGBA{R: 6, A: 7}, brief, nil),
			))
		}
		if from == "from a post" {
			w.s.Post(takeAll)
		} else {
			takeAll()
		}
		for w.frames(2); w.frame() < plain.frame(); w.frames(1) {
			require.False(t, w.task.Done(), from)
			require.Equal(t, look{-3, -1, -2, 6, 0, 0, 7, -4, 0, -5}, w.look(), from)
		}
		require.Equal(t, look{-3, -1, -2, 6, 0, 0, 7, -4, 0, -5}, w.look(), from)
		require.Equal(t, plain.notes, w.notes, from)
		if r.ending == timer {
			require.Equal(t, co.ErrStopped, w.task.Err(), from)
		}
	}
}
