package queues

import (
	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait/save"
)

type Game struct {
	Progress save.Progress
	Moves    co.Queue[int]             // want "JSON writes the Queue in Moves"
	Hits     *co.Queue[int]            `json:"hits,omitempty"` // want "Queue in Hits"
	Dash     co.Queue[int]             `json:"-,"`             // want "Queue in Dash"
	Inboxes  map[string]*co.Queue[int] // want "Queue in Inboxes"
	Players  []Player
	Next     *Game

	Skipped co.Queue[int] `json:"-"`
	hidden  co.Queue[int]
	Kept    Kept
	Fired   co.Signal
	co.Queue[string]
}

type Player struct {
	Orders co.Queue[string] // want "Queue in Orders"
}

type quest struct{ Progress *save.Progress }

type Level[T any] struct {
	quest
	*Level2
	Hero   Player
	Events co.Queue[T] // want "Queue in Events"
}

type Level2 struct{ *Level2 }

var anonymous struct {
	Quests map[string]save.Progress
	Moves  co.Queue[int] // want "Queue in Moves"
}

type Kept struct {
	Progress save.Progress
	Moves    co.Queue[int]
}

func (*Kept) MarshalJSON() ([]byte, error) { return nil, nil }

type NotSaved struct {
	Game  *Game
	Input co.Queue[int]
}

type SavedInParts struct {
	progress save.Progress
	Input    co.Queue[int]
}

type ProgressLeftOut struct {
	Progress *save.Progress `json:"-"`
	Input    co.Queue[int]
}

// The MarshalJSON of an embedded Progress writes nothing else.
type Embedding struct {
	save.Progress
	Input co.Queue[int]
}
