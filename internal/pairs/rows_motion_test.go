package pairs_test

import (
	"time"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func (rows) AnglesAndPaths() []row {
	return []row{
		leaf("tween.Turn", timer, plainWait, func(w *world) wait.Instruction { return tween.Turn(&w.X, 250, 360, length, tween.OutQuad) }),
		leaf("tween.Chase", timer, plainWait, func(w *world) wait.Instruction {
			return tween.Chase(&w.Point, func() vec { return vec{100, -50} }, length, tween.InQuad)
		}),
		leaf("tween.Along a Curve", timer, plainWait, func(w *world) wait.Instruction {
			return tween.Along(&w.Point, &w.X, 100/length.Seconds(), tween.Curve(vec{}, vec{30, 40}, vec{30, 90})...)
		}),
		leaf("tween.Spring.To that creeps", timer, plainWait, func(w *world) wait.Instruction {
			w.Spring.Period, w.Spring.Bounce = 100*time.Millisecond, -0.3
			return w.Spring.To(100)
		}),
	}
}

func (rows) PartsOfClips() []row {
	marked := func(w *world) *tween.Clip {
		return tween.NewClip(tween.Nest(0, newClip(w)), tween.Cue("a", w.say("a"), length/10), tween.Cue("b", w.say("b"), length*9/10))
	}
	return []row{
		leaf("tween.Clip.Section", timer, plainWait, func(w *world) wait.Instruction { return marked(w).Section("a", "b") }),
		leaf("tween.Clip.Section that goes back", timer, plainWait, func(w *world) wait.Instruction { return marked(w).Section("b", "a") }),
		leaf("tween.Clip.FromStart that Lasts", timer, plainWait, func(w *world) wait.Instruction {
			return tween.NewClip(tween.Keys("x", &w.X).At(0, 10, nil).At(length/2, 100, nil), tween.Lasts(length)).FromStart()
		}),
		leaf("tween.Clip.Forward of a clip that is nested twice", timer, plainWait, func(w *world) wait.Instruction {
			hop := tween.NewClip(tween.Keys("x", &w.X).At(0, 10, nil).At(length*2/3, 100, nil), tween.Cue("land", w.say("land"), length*2/3))
			return tween.NewClip(tween.Nest(0, hop), tween.Nest(length/3, hop)).Forward()
		}),
		leaf("tween.Clip.Blend of AngleKeys and a sprite", timer, plainWait, func(w *world) wait.Instruction {
			return tween.NewClip(
				tween.AngleKeys("angle", &w.X, 360).At(0, 300, nil).At(length, 700, nil),
				tween.Keys("cell", &w.Result).At(0, 40, nil).At(length/3, 41, tween.Hold),
			).Blend(length / 2)
		}),
	}
}
