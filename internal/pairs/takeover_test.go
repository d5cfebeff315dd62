package pairs_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/wait"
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
