package pairs_test

import (
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func (rows) SavedSteps() []row {
	type step = wait.Instruction
	return []row{
		leaf("save.Timer", timer, savedStep, func(*world) step { return save.Timer("rest", length) }),
		leaf("save.Step of a Do", atOnce, savedStep, func(w *world) step { return save.Step("pay", wait.Do(w.say("paid"))) }),
		leaf("save.Step of a Timeout", lastTimer, savedStep, func(w *world) step {
			return save.Step("limit", wait.Timeout(&w.Ready, length, wait.Forever()))
		}),
		leaf("save.Step in a loop", lastTimer, savedStep, func(w *world) step {
			return wait.Repeat(3, save.Step("wave", wait.Sequence(save.Timer("rest", length/3), wait.Do(w.say("spawned")))))
		}),
		leaf("save.Timer that ties with another", lastTimer, savedStep, func(w *world) step {
			wave := save.Step("wave", wait.Sequence(save.Timer("rest", length/2), wait.Do(w.say("spawned"))))
			return save.Step("siege", wait.Race(wait.Loop(wave), save.Timer("dawn", length)))
		}),
		leaf("save.Clip that ties with a timer", lastTimer, savedStep, func(w *world) step {
			clip := tween.NewClip(tween.Cue("hit", w.say("hit"), length))
			return wait.All(save.Clip("swing", clip.FromStart()), save.Step("guard", wait.Sequence(save.Timer("up", length), wait.Do(w.say("guard")))))
		}),
		wrapper("save.Step", isItsStep, savedStep, playsInSkips, func(_ *world, s step) step { return save.Step("step", s) }),
		wrapper("save.Value", isItsStep, savedStep, playsInSkips, func(w *world, s step) step { return save.Value("value", &w.Result, s) }),
		wrapper("save.Run", hasOwnEnd, ownScript, playsInSkips, func(w *world, s step) step { return save.Run(&w.InnerProgress, s) }),
	}
}
