// Package pairs holds only tests, of features in combination.
//
// The matrix plays every public instruction under every circumstance, and compares that with plain play.
//
//   - Named, wrapped, dumped, traced, replayed from a tape, or started from a post or a timer,
//     it gives the same values in every frame, and the same events at the same times.
//   - Paused, scaled, unscaled, at 1 to 144 frames a second, or under a host that sleeps, it gives the same on its own clock.
//   - Stopped, beside or around a failure, or losing a race, it stays where it was, cleans up once, and needs no more ticks.
//   - In a race that is decided at a deadline, the loser is brought to that instant.
//   - Skipped with its group, alone, by a trigger, in part or from a pause menu, it ends as play does.
//   - Saved and loaded, it goes on or begins again as its row says, or else fails in its first play.
//
// A row is one use of an instruction. To add rows, give the type rows a method in any file here:
//
//	func (rows) Blinks() []row {
//		return []row{
//			leaf("wait.Blink", timer, plainWait, func(w *world) wait.Instruction {
//				return wait.Blink(&w.X, length)
//			}),
//			wrapper("wait.Muted", isItsStep, noChoice, playsInSkips, func(_ *world, step wait.Instruction) wait.Instruction {
//				return wait.Muted(step)
//			}),
//		}
//	}
//
// row_test.go explains the arguments. A public function that returns an instruction and has no row fails a test,
// and so does a kind of instruction that no row runs. To add a circumstance, give the type circumstances a method.
// A new instruction is held to the ordinary rules, unless it has a reason to be in exceptions_test.go.
//
// A level with an effect to undo should count that in w.held, as w.hold does. The matrix then requires that it is
// undone once, however the level ends. The matrix cannot know what an instruction is for, so that needs a test of its own.
// To check one row quickly:
//
//	go test ./internal/pairs -run 'TestMatrix$/wait.Blink|TestEvery|Wrapper'
//
// The random programs are trees of nodes. A dialect lists the kinds of node that a test may draw, and a scene or
// a session builds them. A new instruction joins by a word in a dialect and a case where that word is built.
// Durations are multiples of 20 ms, so that timers tie. To look past a failure, -without "clip spring" leaves those kinds out.
package pairs
