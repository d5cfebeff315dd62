// Package tween animates values. A tween is an ordinary wait.Instruction, so it composes with the rest:
//
//	await(wait.All(
//		tween.To(&menu.X, 0, 300*time.Millisecond, tween.OutBack),
//		tween.Color(&menu.Tint, white, 200*time.Millisecond, nil),
//	))
//
// # What to use
//
//   - To move a number: [To], or [FromTo] to give its start as well.
//   - To blend a colour: [Color]. For any other type: [Value].
//   - To begin several one after another: [Stagger].
//   - To shape the motion: an [Ease], such as [OutCubic], or [CubicBezier].
//
// # Rules
//
// A tween touches nothing before it begins. It then reads its start value, and writes once in each tick in which its
// clock moves. Its last write is exactly its target, at its deadline, so the next tween loses no time. With a
// duration of 0 or less that is its only write. A tween that is stopped leaves the value where it is.
//
// Two tweens on one value both write it, and the longer one wins. To interrupt
// an animation, give the value a co.Group, and call StopAll before Play.
//
// A nil pointer or function, or a NaN, panics at the call.
package tween
