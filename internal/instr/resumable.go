package instr

// A Resumable is a Motion that can go on from a saved game: a tween, a spring's To, or a shake.
// Its values pass as text, which holds any number exactly.
type Resumable interface {
	Motion
	// Course returns the start and the target of a run.
	Course(run Run) Course
	// Holds returns the value that the motion's variable has now.
	Holds() string
	// Resume returns a motion on the same variable that follows the saved course, and its run.
	// It writes nothing, and returns nil if the course does not fit the variable's type.
	Resume(saved Course, elapsed int64) (Resumable, Run)
}

// A Predictable is a Resumable that knows what it last wrote, so a save can tell that the user has written over that.
type Predictable interface {
	// LastWrite returns a function that gives what Holds would have after the latest move.
	// Only that function may call the user's ease, and it touches none of the user's variables.
	LastWrite(run Run, movedAt, length int64) func() string
}

// A Course is where one run of a motion comes from and goes to. Saved games store it.
type Course struct {
	Of       string // the function that makes such motions, as in "To"
	From, To string
	With     string // whatever else the run needs, such as the home of a Yoyo
}

// A Displacing is a Motion that leaves its variable displaced for good, if a load begins it again.
type Displacing interface{ Displaces() }

// A SelfSaving is a Program whose state is in an object that the game saves: a spring's Follow, or an animator's play.
// The save of a script need only say whether to begin it again.
type SelfSaving interface {
	// Outcome returns the method that makes such programs, as in "Spring.Follow", and what has become of this one.
	Outcome() (of string, outcome Outcome)
}

// A Rejoining is a SelfSaving of which the saved object may hold several alike, such as two plays of one state.
type Rejoining interface {
	// Place returns which of them this one is, from 1, or 0 if it is not running.
	Place() int
	// Rejoin is called before the program begins, with the Place that it had when the game was saved.
	Rejoin(place int)
}

// An Outcome is what has become of a SelfSaving program.
type Outcome uint8

const (
	// Unfinished is the outcome of a program that has not begun, is running or was cut short. A load begins it.
	Unfinished Outcome = iota
	// Finished is the outcome of a program that has played to its end.
	Finished
	// Silenced is the outcome of an endless program that has lost its variable, and only waits.
	Silenced
)
