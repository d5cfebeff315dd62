package pairs_test

import (
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

func (rows) SavedDecisions() []row {
	type step = wait.Instruction
	yes, no := func() bool { return true }, func() bool { return false }
	return []row{
		wrapper("save.If", isItsStep, savedStep, playsInSkips, func(_ *world, s step) step { return save.If("if", yes, s) }),
		leaf("save.If that is false", atOnce, savedStep, func(w *world) step { return save.If("if", no, wait.Do(w.say("wrongly"))) }),
		leaf("save.If that makes itself false", lastTimer, savedStep, func(w *world) step {
			open := save.Step("open", wait.Do(func() { w.Ready = true }))
			return save.If("shut", func() bool { return !w.Ready }, wait.Sequence(open, save.Timer("swing", length), wait.Do(w.say("opened"))))
		}),
		leaf("save.While", lastTimer, savedStep, func(w *world) step {
			hit := save.Step("hit", wait.Do(func() { w.Result++ }))
			return save.While("battle", func() bool { return w.Result < 2 }, wait.Sequence(hit, save.Timer("reel", length/2), wait.Do(w.say("reeled"))))
		}),
	}
}

func (rows) SavedClips() []row {
	type step = wait.Instruction
	return []row{
		leaf("save.Clip", timer, savedStep, func(w *world) step { return save.Clip("swing", newClip(w).FromStart()) }),
		leaf("save.Clip of a Blend", timer, savedStep, func(w *world) step { return save.Clip("swing", newClip(w).Blend(length/2)) }),
		leaf("save.Clip with a name", timer, savedStep, func(w *world) step {
			return save.Clip("swing", wait.Named("sword", newClip(w).FromStart()))
		}),
		leaf("save.Clip there and back", lastTimer, savedStep, func(w *world) step {
			clip := newClip(w)
			return wait.Sequence(save.Clip("open", clip.Forward()), save.Clip("close", clip.Backward()))
		}),
	}
}
