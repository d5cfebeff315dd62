// Package anim gives objects states that an artist owns. It draws nothing.
//
// The programmer describes a kind of object as a [Rig]: its parts and the names of its states. Each object has an
// [Animator]. The game says which state applies, and draws the parts where the animator has put them:
//
//	var button = &anim.Rig{
//		Name:   "button",
//		Parts:  []anim.Part{{Name: "plate", Bounds: image.Rect(-55, -20, 55, 20)}, {Name: "label", Parent: "plate"}},
//		States: []anim.State{{Name: "normal"}, {Name: "hover"}, {Name: "refuse"}},
//	}
//
//	a := anim.New(group, button, sheet)
//	a.Set("hover")          // in every frame, if you like
//	await(a.Play("refuse")) // once, over whatever is set
//	for part := range a.Parts(anim.At(x, y)) {
//		draw(part.Name, part.Matrix, part.Color)
//	}
//
// The artist keys the states on the page of a preview.Editor, which saves them in a tune.Sheet.
//
// # What to use
//
//   - To say what an object is now: [Animator.Set], and [Animator.UntilEnded] to wait for that state.
//   - To show something once, such as a flash: [Animator.Play].
//   - To draw: [Animator.Parts], with [At]. To find the part under a pointer: [Placed.Contains].
//   - To let the artist time a sound or a hit: [Animator.OnCue]. To let them key a value of your own: [Animator.Number].
//   - To play a sprite sheet: [ParseAseprite].
//   - To save an animator: keep it as a field, and call [Animator.Bind] after a load.
//
// # States
//
// At its end a state holds, loops, or goes on to a follow-on, which the artist may have made up. A track that it does
// not key returns to the rest pose. Its blend is 100 ms by default, and at most its length. A state with no length
// lasts its blend.
//
// As a state begins, each track shows its keys, plus the difference between what it showed and its first key. That
// difference fades away, so no switch jumps, and closing a panel that is a quarter open never opens it further. A track
// begins exactly as keyed if its first key's ease is Hold, or its part is unseen. docs/animators.md has the exact rules.
//
// # Time
//
// The set state follows its group's clock, through pause, scale and skip. It is no task, so StopAll, Len and UntilIdle
// see only plays. It keeps the host awake only while it moves, and never prolongs a skip.
//
// A reload of the sheet shows at once, at the same time since Set, and calls no past cues. A running play keeps its keys.
//
// Results have the same bits on every architecture, but for rotations that are not right angles, and eases that are not polynomial.
package anim
