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
// docs/save-steps.md is the guide. This comment has the exact rules, and the format.
//
// # Names
//
// A step is known by its name and by the step that encloses it. Branches are inside their step, and the tasks that
// it starts are not. A name may come again only straight after itself, in the same branch, and is then counted. So
// make the body of a loop one step, as [While] does. When a step ends, the record of those inside it is dropped, their values too.
//
// A While, or a wait.Loop or wait.Repeat of one step, loads at once however many turns it has made. Go's for leaves
// its steps out one by one. They do not count toward co.MaxSteps, but past 10 million in one call the load fails
// with co.ErrRunaway.
//
// wait.Named and wait.Unscaled change nothing of what a save does. The steps inside a wait.Skippable belong to the
// step around it, and its trigger is not saved.
//
// # Checks
//
// A script that would load wrongly fails in its first play, with the step's name and the remedy. No wait.Try catches that.
// Call a wait that is in no step of its own "plain", and a Race, Select, Timeout, Try or UnlessSkipped a "choice".
// Within one step, or the Run itself, these fail:
//
//   - a name that comes again in any other way;
//   - a step that follows a plain wait or a choice;
//   - a choice that holds a step, and is followed by a wait or is inside an All;
//   - a wait.Do that is followed, in its own branch, by a wait or a step. The next turn of a wait.Loop does not count,
//     but that of a wait.Repeat or of Go's for does;
//   - a tween.Yoyo or tween.Shake that follows a plain wait or a choice;
//   - a [Value] that JSON would change.
//
// The guide lists the mistakes that cannot be checked. cotest.SaveEverywhere finds them by trying every moment.
//
// # The first wait
//
// A step that was under way begins again, and comes straight back to the first plain wait of each branch. If that is
// a wait.Timeout, it keeps its time. If it is a tween, a spring's To or a shake, it goes on with its own start, target
// and time, whatever a wait.Lazy or a coroutine builds this time. It takes from the new instruction only the variable
// and any function, such as the ease. One that had ended is over at once. The delay of a tween.Stagger is no wait
// here, and keeps its time, so a step may follow it. Any other plain wait begins again, and so do the delays of a
// second Stagger in one step.
//
//   - A motion begins again if its variable no longer holds what the motions on it last left, as when the game does
//     not save that variable. So does one that is now of another sort, such as a Yoyo in place of a To.
//   - A variable that a motion or a [Clip] had lost to a later motion stays lost.
//   - An animator's Play joins the play that its loaded animator has, and is over at once if it had ended.
//   - A shake goes on from its saved share of the offset, and takes that back as it ends.
//   - A tween.Value goes on only if its type is made of numbers, bools and strings, in structs, arrays and slices.
//
// # Ties
//
// After a load, the timers of one Run that fall due together fire in the order that they would have had. Timers of two
// Runs fire in the order in which those Runs were started, so make them branches of one Run if that matters.
//
// A save rounds each time down to a nanosecond, unless two timers on clocks of different speeds are due together.
// So a scaled timer and an unscaled one that come to tie only after the save can swap. Let one wait for the other.
//
// # Patches
//
// A step that is new, renamed or moved into another runs when it is reached, and one that is gone is ignored.
// A Value that is missing or no longer fits fails the task. A Step that has become an [If] goes on without its
// condition, if a step, a timer or a motion inside it had begun.
//
// A [Timer] and a first wait go on as they were saved, so rename the step to apply a change to old saves.
// A first wait is known by the place of its branch. If a patch moves it among the branches, it begins again, or
// takes the time of the one that stood there. Give it a Step of its own to prevent that.
//
// # Format
//
// This is format 1. A save of this format opens in every later release.
//
//	{
//	  "format": 1,
//	  "steps": {
//	    "answer": {"ended": "1", "values": ["0"]},
//	    "wave": {"ended": "1", "steps": {"rest": {"left": {"": "30s"}}, "spawn": {"ended": "1"}}}
//	  },
//	  "check": "e4fff299"
//	}
//
// The top level has "over", which is true once the Run has ended, and "check", which is the CRC-32 of the rest, in hex,
// as encoding/json writes it compactly. The top level and each step may have these fields:
//
//   - "steps": the steps inside it, by name. The turns of a While are its step "turn".
//   - "ended": how many steps of this name have ended in a row.
//   - "values": for a Value, the JSON of each of those, or "base64:" and its bytes if that is not UTF-8.
//   - "begun": true for an If or a turn that is under way.
//   - "left": the time left of each Timer or Timeout, by the path of its branch: "", or such as "/1/0". A motion's key
//     is "motion" and its path, and a Stagger's delay's is "delay" and its path. Under "clip" is the time to a
//     clip's next cue or its end.
//   - "order": the rank of each of those that falls due together with another, by the same keys.
//   - "fraction": the part of a nanosecond that "left" drops, by the same keys, where it is needed for a tie.
//   - "motions": each first wait that is a motion, by the same keys. One with no time in "left" has ended, and so
//     has a delay that is listed here. A motion has "of", the function that made it; "from" and "to"; "with", for a
//     home, a speed, a seed or the angle of a Turn; "holds", the value last left in its variable;
//     "length" and "moved", its length and the time of its last move in nanoseconds; and "lost" and "lostY", if its
//     variable or a point's Y has passed to a later motion. A value is the numbers that it is made of, with spaces.
//     A spring's Follow and an animator's Play have no time here, and only "lost" or "over". A Play's "with" is its
//     place among its animator's plays.
//   - "began": the rank of each motion and wait.Loop by when it began, if the script has both. A Loop's key is
//     "loop" and its path.
//   - "clip": for a Clip, as JSON: "at", in nanoseconds; the cues still "owed" at that time; the values that a blend
//     fades "from"; "silent" if another play has taken over; the nested clips that it has "lost" to one, numbered
//     from 1 in the order of the arguments; the tracks whose variables a tween or another clip has "taken".
//   - "played": the rank of each Clip, by when it last began, so that the last play of a clip gives it its playhead.
//
// Numbers are kept in strings, so that a tool which reads JSON as floats cannot round them. Indenting or reordering a
// save does no harm. Any other change, and a later format, is an error from json.Unmarshal that leaves the Progress as
// it was. The checksum guards against damage, and not against a player who cheats. Marshalling refuses steps that are
// nested over 4,950 deep, which encoding/json could not read back.
package save
