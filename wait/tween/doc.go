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
//   - To move a point: [Move], or [Chase] if its target moves. To go there and back: [Yoyo].
//   - To turn an angle the short way: [Turn].
//   - To move at a speed, however far it is: [Toward], or [Along] a path, which [Curve] makes smooth.
//   - To move as a mass does, and be sent elsewhere on the way: [Spring]. To tremble: [Shake].
//   - To play keyframes, forward and back: [Clip], made of [Keys], [AngleKeys], [ColorKeys], [Cue], [Lasts] and [Nest].
//     To let an artist edit them: package tune.
//   - To blend a colour: [Color]. For any other type: [Value].
//   - To begin several one after another: [Stagger].
//   - To shape the motion: an [Ease], such as [OutCubic], or [CubicBezier]. To read one from CSS or another tool: [ParseEase].
//
// # Rules
//
// A tween touches nothing before it begins. It then reads its start value, and writes once in each tick in which its
// clock moves. Its last write is exactly its target, at its deadline, so the next tween loses no time. With a
// duration of 0 or less that is its only write. A tween that is stopped leaves the value where it is.
// One that a wait.Timeout or a racing timer stops is first moved to that instant, so it loses no time either.
//
// With a polynomial or Bézier ease, a tween gives the same bits on every processor. The Sine, Expo
// and Elastic eases and a Spring use package math's functions, whose last bit may differ.
//
// # Interruption
//
// Within one scheduler, the motion that began last owns a variable: a tween, a spring, or a track of a clip's play.
// The earlier motion is brought to that instant, and writes that variable no more. Its other variables and its cues go on,
// and it ends at its own deadline. What you have written since the last frame stands. A point is two variables.
// [Yoyo] covers an earlier motion instead, and [Shake] owns nothing. A wait.Loop that only animates gives way to later motions.
//
// A motion is overtaken if its variables, or its clip's playhead, have passed to motions that end somewhere else. If
// its task then has only wait.Do steps left, they are not called and the task ends with co.ErrStopped. So
// wait.Sequence(fadeOut, wait.Do(hide)) does not hide a panel that has been opened again. Nothing is dropped inside a
// coroutine, a loop or a branch.
//
// # Misuse
//
// A nil pointer or function, or a NaN, panics at the call.
package tween
