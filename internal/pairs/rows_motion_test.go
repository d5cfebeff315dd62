package pairs_test

import (
	"time"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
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

func (rows) Interruptions() []row {
	// The later motion begins a third of the way in. Both are saved, so what the earlier has lost must stay lost.
	both := func(name string, build func(*world) (earlier, later wait.Instruction)) row {
		return leaf("wait.All of "+name, lastTimer, savedStep, func(w *world) wait.Instruction {
			earlier, later := build(w)
			return save.Step("both", wait.All(save.Step("earlier", earlier), wait.Sequence(save.Timer("gap", length/3), save.Step("later", later))))
		})
	}
	overtake := func(p *float64) wait.Instruction { return tween.To(p, -5, length/3, nil) }
	return []row{
		both("a tween and one that overtakes it", func(w *world) (earlier, later wait.Instruction) { return glide(w), overtake(&w.X) }),
		both("a Move that loses its X", func(w *world) (earlier, later wait.Instruction) {
			return tween.Move(&w.Point, vec{100, -50}, length, nil), overtake(&w.Point.X)
		}),
		both("a clip that loses a track", func(w *world) (earlier, later wait.Instruction) {
			return save.Clip("play", newClip(w).FromStart()), overtake(&w.X)
		}),
		both("a tween and a Blend", func(w *world) (earlier, later wait.Instruction) {
			return glide(w), save.Clip("play", tween.NewClip(tween.Keys("x", &w.X).At(0, -5, nil)).Blend(length/3))
		}),
		both("a Yoyo over a clip", func(w *world) (earlier, later wait.Instruction) {
			return save.Clip("play", newClip(w).FromStart()), tween.Yoyo(&w.X, -50, length/7, nil)
		}),
		both("two Yoyos", func(w *world) (earlier, later wait.Instruction) {
			return tween.Yoyo(&w.X, 100, length/2, nil), tween.Yoyo(&w.X, -50, length/7, nil)
		}),
		leaf("wait.Race of an idle loop and a later tween", lastTimer, plainWait, func(w *world) wait.Instruction {
			pulse := wait.Loop(wait.Sequence(wait.Duration(1), tween.FromTo(&w.X, 0, 100, length/7, nil)))
			return wait.All(wait.Race(pulse, wait.Duration(length)), wait.Sequence(wait.Duration(length/3), overtake(&w.X)))
		}),
		leaf("wait.Repeat of a Section with a cue at its start", lastTimer, plainWait, func(w *world) wait.Instruction {
			c := tween.NewClip(tween.Cue("from", w.say("from"), length/2), tween.Cue("step", w.say("step"), length/2), tween.Lasts(length))
			return wait.Repeat(2, c.Section("from", ""))
		}),
	}
}
