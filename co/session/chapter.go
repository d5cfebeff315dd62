package session

import (
	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

// A Chapter is what begin sets a game up with. A scene or a test may make one by hand, with a group and no tape.
type Chapter struct {
	// Group holds the game's tasks.
	*co.Group
	// Tape takes all that comes from outside the game. It is playing during a catch-up.
	Tape *tape.Tape
	// Sheet has the recorded values during a catch-up, and then those of [Options].
	Sheet *tune.Sheet
}

// Keep says what a checkpoint stores, and unmarshals the last checkpoint over it, if there is one. So give
// state the values of a new game first. A map in the checkpoint replaces the default one, and what the checkpoint lacks keeps its default.
//
// It returns an error if the checkpoint does not fit, or state cannot be marshalled or would not come back whole: if it
// has an unexported field that is not tagged `json:"-"`, or an omitempty field whose default is not empty.
//
// It panics unless state is a pointer, and if it is called twice, outside begin, or after a task has started.
// In a Chapter made by hand it does nothing.
func (c *Chapter) Keep(state any) error {
	if run := chapter.Of(c.Tape); run != nil {
		return run.Keep(state)
	}
	return nil
}

// Checkpoint ends the chapter with the running or next tick, and waits until then, in a skip too. The task ends with the chapter,
// so the code after the wait never runs: change the state first, as in "g.Level++", and await it last.
//
// The kept state is marshalled
// before any clean-up runs, and is stored once begin has set the next chapter up from it. A [tape.Once] is allowed to end first.
//
// While begin runs it is over at once, so a script of save steps that is loaded at this wait goes on past it.
// It is also over at once in a Chapter made by hand. In a [Replay] it never ends.
func (c *Chapter) Checkpoint() wait.Instruction { return chapter.Of(c.Tape).UntilCheckpoint() }
