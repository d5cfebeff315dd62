// Package save lets a script go on from a saved game.
//
// A coroutine cannot be stored. So a loaded script runs again from its top, and the steps that it had finished are
// left out, at no cost in frames. Keep a [Progress] in the struct that you save, and wrap each thing that waits:
//
//	func (q *Quest) script(await co.Await) { // s.Play(save.Run(&q.Progress, co.Call(q.script)))
//		var answer int
//		await(save.Value("answer", &answer, wait.Select(&answer, q.yes.UntilFired(), q.no.UntilFired())))
//		for wave := range 10 {
//			await(save.Step("wave", wait.Sequence(save.Step("spawn", q.spawn(wave)), save.Timer("rest", time.Minute))))
//		}
//		await(save.Step("reward", wait.Do(q.pay)))
//	}
//
// # Names
//
// A step is known by its name and by the step that encloses it. Branches are inside their step, and the tasks that
// it starts are not. A name may come again only straight after itself, in the same branch, and is then counted. So
// make the body of a loop one step, as [While] does. When a step ends, the record of those inside it is dropped, their values too.
//
// # Checks
//
// A script that would load wrongly fails in its first play, with the step's name and the remedy. No wait.Try catches that.
// Call a wait that is in no step of its own "plain", and a Race, Select, Timeout, Try or UnlessSkipped a "choice".
// Within one step, or the Run itself, these fail:
//
//   - a name that comes again in any other way;
//   - a step that follows a plain wait or a choice;
//   - a choice that holds a step, and is followed by a wait or is inside an All.
//
// # What cannot be checked
//
// A step that was under way begins again. So an effect repeats unless it is the last thing in its step, and a tween
// starts over, which tween.Toward and tween.Along do not mind. A decision made from live state belongs in an [If],
// a [While] or a [Value], and a clip whose cues have effects in a [Clip]. cotest.SaveEverywhere finds such mistakes
// by trying every moment, and docs/saving.md lists the rest.
//
// # Order
//
// After a load, the timers of one Run that fall due together fire in the order that they would have had.
// wait.Named and wait.Unscaled change nothing of what a save does.
//
// # Patches
//
// A step that is new, renamed or moved into another runs when it is reached, and one that is gone is ignored.
// A [Timer] never has more left than its new length. A Value that is missing or no longer fits fails the task.
package save
