package anim_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/testkit"
)

func panicOf(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestARigWithAMistakePanicsInNewAndNamesIt(t *testing.T) {
	for want, spoil := range map[string]func(*anim.Rig){
		`it has no name`:                                 func(r *anim.Rig) { r.Name = "" },
		`it has no states`:                               func(r *anim.Rig) { r.States = nil },
		`part 1 has no name`:                             func(r *anim.Rig) { r.Parts[1].Name = "" },
		`two parts are named "box"`:                      func(r *anim.Rig) { r.Parts[1].Name = "box" },
		`two states are named "rest"`:                    func(r *anim.Rig) { r.States = append(r.States, r.States...) },
		`two cues are named "tick"`:                      func(r *anim.Rig) { r.Cues[1] = "tick" },
		`two numbers are named "glow"`:                   func(r *anim.Rig) { r.Numbers[1].Name = "glow" },
		`the name "glow" is used twice`:                  func(r *anim.Rig) { r.Cues[0] = "glow" },
		`the name "lid/x" is used twice`:                 func(r *anim.Rig) { r.Numbers[0].Name = "lid/x" },
		`the name "lid/pivot y" is used twice`:           func(r *anim.Rig) { r.Numbers[0].Name = "lid/pivot y" },
		`the name "(lasts)" is used twice`:               func(r *anim.Rig) { r.Cues[0] = "(lasts)" },
		`part "lid" has the parent "bux", which is no`:   func(r *anim.Rig) { r.Parts[1].Parent = "bux" },
		`is its own ancestor`:                            func(r *anim.Rig) { r.Parts[0].Parent = "lid" },
		`number "glow" rests at 11, outside its range`:   func(r *anim.Rig) { r.Numbers[0].Rest = 11 },
		`number "glow" rests at 0, outside its range`:    func(r *anim.Rig) { r.Numbers[0].Min = math.NaN() },
		`state "rest" goes on to "idle", which is no`:    func(r *anim.Rig) { r.States[0].Then = "idle" },
		`state "b" has both Loop and Then`:               func(r *anim.Rig) { r.States = append(r.States, anim.State{Name: "b", Loop: true, Then: "rest"}) },
		`state "rest" has keys for "lid/cell", which is`: func(r *anim.Rig) { r.States[0].Keys = anim.Keys{"lid/cell": nil} },
		`state "rest" has keys for "lid/pivot x"`:        func(r *anim.Rig) { r.States[0].Keys = anim.Keys{"lid/pivot x": nil} },
		`state "rest" has a key of "glow" at -1ms`:       func(r *anim.Rig) { r.States[0].Keys = anim.Keys{"glow": keys(-1, 0)} },
		`state "rest" has a key of "glow" that is NaN`:   func(r *anim.Rig) { r.States[0].Keys = anim.Keys{"glow": keys(0, math.NaN())} },
		`the sprite of part "box" has no cells`:          func(r *anim.Rig) { r.Parts[0].Sprite.Cells = nil },
		`cell 2 of part "box" lasts -1ms`:                func(r *anim.Rig) { r.Parts[0].Sprite.Cells[2].Duration = -ms },
		`tag "walk" of part "box" has cell 4`:            func(r *anim.Rig) { r.Parts[0].Sprite.Tags["walk"][0] = 4 },
	} {
		rig, g := spriteRig(), testkit.New(t).NewGroup()
		spoil(rig)
		for range 2 {
			got := panicOf(func() { anim.New(g, rig, nil) })
			assert.Contains(t, got, fmt.Sprintf("anim.New: rig %q: ", rig.Name))
			assert.Contains(t, got, want)
		}
	}
}

func TestMisusePanicsAndNamesTheCall(t *testing.T) {
	b := newBench(t, boxRig(), `{"then": {"box/rest": "made up"}}`)
	var zero, loaded anim.Animator
	var missing *anim.Animator
	assert.NoError(t, json.Unmarshal([]byte(`{"format": 1, "state": "rest"}`), &loaded))
	for want, call := range map[string]func(){
		`anim.Animator.Set: rig "box" has no state "made up": add it to the rig, or use one of ["rest"]`: func() { b.a.Set("made up") },

		`anim.Animator.Play: rig "box" has no state "x"`:       func() { _ = b.a.Play("x") },
		`anim.Animator.Playing: rig "box" has no state "x"`:    func() { b.a.Playing("x") },
		`anim.Animator.UntilEnded: rig "box" has no state "x"`: func() { _ = b.a.UntilEnded("x") },
		`anim.Animator.Number: rig "box" has no number "x"`:    func() { b.a.Number("x") },
		`anim.Animator.OnCue: rig "box" has no cue "x"`:        func() { b.a.OnCue("x", func() {}) },
		`anim.Animator.OnCue: f is nil`:                        func() { b.a.OnCue("tick", nil) },
		`anim.Animator.Parts: the zero Placed`:                 func() { _ = slices.Collect(b.a.Parts(anim.Placed{})) },
		`anim.Animator.Parts: the animator is not bound`:       func() { partsOf(&zero) },
		`anim.Animator.Set: the animator is not bound`:         func() { loaded.Set("rest") },
		`anim.Animator.State: the animator is not bound`:       func() { missing.State() },
		`anim.Animator.Bind: the animator is bound already`:    func() { b.a.Bind(b.group, boxRig(), nil) },
		`anim.Animator.Bind: the animator is nil`:              func() { missing.Bind(b.group, boxRig(), nil) },
		`anim.Animator.Set: the animator is not bound: make`:   func() { missing.Set("rest") },
		`anim.Animator.Bind: the rig is nil`:                   func() { zero.Bind(b.group, nil, nil) },
		`anim.New: the group is nil`:                           func() { anim.New(nil, boxRig(), nil) },
	} {
		assert.Contains(t, panicOf(call), want)
	}
}
