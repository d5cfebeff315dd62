// Package wait lists what a coroutine can yield. Package co runs it.
//
// A coroutine is an iter.Seq of instructions. It returns once yield is false, which means that it was stopped:
//
//	func blink(yield func(wait.Instruction) bool) {
//		for {
//			lamp.Toggle()
//			if !yield(wait.Seconds(0.5)) {
//				return
//			}
//		}
//	}
//
// An [Instruction] only describes a wait. It can be kept, shared and yielded again, and
// instructions compose, so the same thing is also Loop(Sequence(Do(lamp.Toggle), Seconds(0.5))).
//
// # What to use
//
//   - To wait for frames: [Frame], [Frames], [FrameDelta], [EndOfTick]. To spread work over them: [Budget].
//   - To wait for time: [Seconds], [Duration], [Forever]. To act while it passes: [Over].
//     To ignore slow motion: [Unscaled].
//   - To wait for a condition: [Until], [While], [Custom], [WaiterFunc].
//   - To nest a coroutine: [For], [ForMachine].
//   - To run steps in turn: [Sequence], [Repeat], [Loop], [Do], [Lazy].
//   - To run steps side by side: [All], [Race], [Select], [Timeout].
//   - To raise and catch errors: [Fail], [Try].
//   - To wait for ordinary Go: [Go], [Async], [Recv], [Context].
//   - To name a step, for failures and traces: [Named].
//   - To let the player skip a step: [Skippable]. To leave one out of a skip: [UnlessSkipped].
//
// Tweens are in package tween, an artist's values in package tune, and saved games in package save.
//
// # Conventions
//
// Entering and leaving a nested step costs no frame. Neither does a wait that is already over, such as a
// duration of 0 or a true condition.
//
// Results come back through pointers, which come first, as in copy(dst, src). A nil pointer discards the result.
//
// A nil function, a NaN or a race of nothing panics at the call that was given it.
package wait
