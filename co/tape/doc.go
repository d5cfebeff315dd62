// Package tape records a game or a server's room, and replays it exactly, in a test or in the game's own window.
//
// A scheduler does the same thing each time that it is given the same calls. So a tape holds only what comes from
// outside: each tick's dt, each input, each value that has changed, the tick in which each wait.Go or wait.Async
// ended, and each answer of a wait.Budget. The game is written once, for play, for a replay, and for no tape at all:
//
//	func NewGame(g *co.Group, t *tape.Tape) *Game {
//		game := &Game{rng: rand.New(rand.NewPCG(tape.Value(t, "seed", rand.Uint64), 0))}
//		game.Click = tape.Input(t, "click", game.click) // the host calls game.Click(at)
//		g.Start(co.Script(game.script))
//		return game
//	}
//
// # What to use
//
//   - To record: [Record], and then tick as usual.
//   - To replay: [Play], and then [Tape.Step] in place of each tick.
//   - For each call of the host's that changes the game: [Input].
//   - For what the game reads from outside, such as a seed, the date or a saved game: [Value].
//   - For work on another goroutine that a replay must not repeat, such as a purchase: [Once].
//   - To find where a replay's state first goes wrong: [Check].
//   - To save and resume a game with its tape: package [github.com/coframe/coframe/co/session].
//
// # What is not on a tape
//
// The result of a wait.Go or wait.Async is not: the function runs again, side effects included. Nor are
// wait.Recv, wait.Context, Sheet.Watch, and what other goroutines post. Have the posted function call an input.
//
// Only the scheduler's owner may use a tape, as it may the scheduler.
package tape
