package pairs_test

import (
	"time"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

var swordRig = &anim.Rig{
	Name: "sword", Numbers: []anim.Number{{Name: "reach"}}, Cues: []string{"swish"},
	States: []anim.State{{Name: "idle"}, {Name: "gone"}, {Name: "swing", Keys: anim.Keys{
		"reach": {{Value: 10}, {At: length / 3, Value: 80, Ease: tween.InQuad}, {At: length, Value: 100}},
		"swish": {{}, {At: length / 4}, {At: length}},
	}}},
}

// newSword returns an animator whose cue stores what it shows. Its state "gone" takes no time.
func newSword(w *world) *anim.Animator {
	sheet, err := tune.Parse([]byte(`{"durations": {"sword/gone/blend": "0s"}}`))
	if err != nil {
		panic(err)
	}
	a := anim.New(w.stage, swordRig, sheet)
	a.OnCue("swish", func() {
		w.X = a.Number("reach")
		w.note("swish")
	})
	return a
}

// A set state is no task, and goes on when a row is stopped or paused. So only the random programs wait for one that takes time.
func (rows) Animators() []row {
	return []row{
		leaf("anim.Animator.Play", timer, plainWait, func(w *world) wait.Instruction { return newSword(w).Play("swing") }),
		leaf("anim.Animator.Play under a Stagger", lastTimer, plainWait, func(w *world) wait.Instruction {
			return tween.Stagger(20*time.Millisecond, newSword(w).Play("idle"), newSword(w).Play("swing"))
		}),
		leaf("anim.Animator.Play of no length in a loop", neverAlone, plainWait, func(w *world) wait.Instruction {
			return wait.Loop(newSword(w).Play("gone"))
		}),
		leaf("anim.Animator.UntilEnded", wakeUp, plainWait, func(w *world) wait.Instruction {
			a := newSword(w)
			w.later(func() { a.Set("gone") })
			return a.UntilEnded("gone")
		}),
		leaf("anim.Animator.UntilEnded that has ended", atOnce, plainWait, func(w *world) wait.Instruction {
			return newSword(w).UntilEnded("idle")
		}),
	}
}
