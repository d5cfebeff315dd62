// Package pairs holds only tests, of features in combination.
//
// The matrix plays every public instruction under every circumstance, and compares that with plain play.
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
package pairs
