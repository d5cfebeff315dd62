// Package session saves and resumes a game whose scripts are plain coroutines, with no save steps.
//
// A session stores a checkpoint, which is the JSON of the state that the game keeps, and the tape of all that has
// happened since. To resume, it sets the game up from the checkpoint, and replays the tape at full speed. That
// is the catch-up. So a game goes on exactly where it was, after a quit or a crash, and can be rewound.
//
//	s, err := session.Open(session.Options{Dir: dir}, func(c *session.Chapter) error {
//		game = new(Game)
//		if err := c.Keep(&game.State); err != nil {
//			return err
//		}
//		game.Press = tape.Input(c.Tape, "press", game.press)
//		c.Start(co.Script(game.level)) // a level ends with await(c.Checkpoint())
//		return nil
//	})
//
// # Chapters
//
// Play from one checkpoint to the next is a chapter. Each has a new scheduler, and begins with a call of the
// function that Open was given, called begin here. The game that begin made last is the live one.
//
// A game must checkpoint, wherever the kept state is all that it needs: between levels, rooms or turns. A catch-up
// takes longer the longer the chapter. And if it does not repeat the recorded play, as after a patch, the
// player falls back to the checkpoint: see [ErrFellBack].
//
// # What a catch-up can repeat
//
// All that comes from outside goes through the chapter's tape: see [tape.Input], [tape.Value] and [tape.Once].
// Only begin, a task, an input, a cue or OnError may call tape.Value, may start, stop, wake, pause, scale or skip a task,
// or may make or change an animator. From anywhere else those calls panic. Reading never does. wait.Recv and wait.Context
// fail their task. So poll the keys in a task, and give the menus that the host drives a scheduler of their own.
//
// A catch-up runs each wait.Go and wait.Async again, and each sound too: mute those while [tape.Tape.Playing] is true.
//
// # What to use
//
//   - To play and resume: [Open], [Session.Tick] and [Session.Close].
//   - To end a chapter: [Chapter.Checkpoint] in a script, or [Session.Checkpoint] in the host.
//   - For save slots, a cloud or a browser's storage: [Session.Save] and [Session.Load].
//   - To go back within a chapter: [Session.Rewind].
//   - To see what a player saw: [Session.Report] and [Replay].
//
// A session has one owner at a time, as a scheduler has.
package session
