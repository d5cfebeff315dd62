package pairs_test

import (
	"image/color"
	"time"

	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

func (rows) Tweens() []row {
	speed := 100 / length.Seconds()
	return []row{
		leaf("tween.To", timer, plainWait, glide),
		leaf("tween.To of an integer", timer, plainWait, func(w *world) wait.Instruction {
			return tween.To(&w.Result, 1000, length, tween.OutBack)
		}),
		leaf("tween.To in no time", atOnce, plainWait, func(w *world) wait.Instruction { return tween.To(&w.X, 100, 0, nil) }),
		leaf("tween.FromTo", timer, plainWait, func(w *world) wait.Instruction { return tween.FromTo(&w.X, 20, 100, length, tween.InQuad) }),
		leaf("tween.Yoyo", timer, plainWait, func(w *world) wait.Instruction { return tween.Yoyo(&w.X, 100, length/2, tween.OutQuad) }),
		leaf("tween.Value", timer, plainWait, func(w *world) wait.Instruction {
			return tween.Value(&w.X, 100, length, nil, func(a, b, t float64) float64 { return a + (b-a)*t*t })
		}),
		leaf("tween.Color", timer, plainWait, func(w *world) wait.Instruction {
			return tween.Color(&w.Tint, color.NRGBA{R: 251, G: 127, B: 13, A: 241}, length, nil)
		}),
		leaf("tween.Move", timer, plainWait, func(w *world) wait.Instruction { return tween.Move(&w.Point, vec{100, -50}, length, nil) }),
		leaf("tween.Toward", timer, plainWait, func(w *world) wait.Instruction { return tween.Toward(&w.X, 100, speed) }),
		leaf("tween.Toward at no speed", neverAlone, plainWait, func(w *world) wait.Instruction { return tween.Toward(&w.X, 100, 0) }),
		leaf("tween.Along", timer, plainWait, func(w *world) wait.Instruction {
			return tween.Along(&w.Point, &w.X, speed, vec{}, vec{30, 40}, vec{30, 90})
		}),
		leaf("tween.Shake", tremor, plainWait, func(w *world) wait.Instruction { return tween.Shake(&w.Point, 8, length, 1) }),
		leaf("tween.Stagger of two", lastTimer, plainWait, func(w *world) wait.Instruction {
			return tween.Stagger(length/5, tween.To(&w.X, 100, length*4/5, nil), tween.To(&w.Point.X, 100, length*4/5, nil))
		}),
		wrapper("tween.Stagger", hasOwnEnd, noChoice, playsInSkips, func(_ *world, step wait.Instruction) wait.Instruction {
			return tween.Stagger(length, step)
		}),
	}
}

func (rows) Springs() []row {
	spring := func(w *world) *tween.Spring {
		w.Spring.Period, w.Spring.Bounce = 200*time.Millisecond, 0.3
		return &w.Spring
	}
	return []row{
		leaf("tween.Spring.To", timer, plainWait, func(w *world) wait.Instruction { return spring(w).To(100) }),
		leaf("tween.Spring.Follow", neverAlone, plainWait, func(w *world) wait.Instruction {
			return spring(w).Follow(func() float64 { return 100 })
		}),
	}
}

// newClip returns a clip of the usual length, with a nested clip, and cues at its start, inside it and at its end.
func newClip(w *world) *tween.Clip {
	nested := tween.NewClip(
		tween.Keys("y", &w.Point.Y).At(0, 0, nil).At(length/2, 50, tween.OutQuad),
		tween.Cue("nested", w.say("nested cue"), length/4),
	)
	return tween.NewClip(
		tween.Keys("x", &w.X).At(0, 10, nil).At(length/3, 80, tween.InQuad).At(length, 100, nil),
		tween.Nest(length/5, nested),
		tween.Cue("step", w.say("cue"), 0, length/3, length),
	)
}

func (rows) Clips() []row {
	sought := func(w *world, t time.Duration) *tween.Clip {
		clip := newClip(w)
		clip.Seek(t)
		return clip
	}
	return []row{
		leaf("tween.Clip.FromStart", timer, plainWait, func(w *world) wait.Instruction { return newClip(w).FromStart() }),
		leaf("tween.Clip.FromStart of no length", tickCount, plainWait, func(*world) wait.Instruction { return tween.NewClip().FromStart() }),
		leaf("tween.Clip.Forward", timer, plainWait, func(w *world) wait.Instruction { return sought(w, length/10).Forward() }),
		leaf("tween.Clip.Backward", timer, plainWait, func(w *world) wait.Instruction { return sought(w, length).Backward() }),
		leaf("tween.Clip.Backward of no length in a loop", neverAlone, plainWait, func(*world) wait.Instruction {
			clip := tween.NewClip()
			return wait.Loop(wait.Sequence(clip.Forward(), clip.Backward()))
		}),
		leaf("tween.Clip.Blend", timer, plainWait, func(w *world) wait.Instruction { return newClip(w).Blend(length / 2) }),
	}
}

func (rows) Sheets() []row {
	return []row{
		leaf("tune.Sheet.Watch", neverAlone, plainWait, func(w *world) wait.Instruction {
			sheet := new(tune.Sheet)
			return sheet.Watch("testdata/sheet.json", func(error) { w.X = sheet.Number("speed", 1, 0, 10) })
		}),
	}
}
