package embedding

import (
	"sync"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait/save"
)

type Quest struct {
	save.Progress // want "Progress is embedded, so its JSON methods take over the whole struct, and a save loses Gold: give the field a name"
	Gold          int
}

type Tagged struct {
	Gold           int
	*save.Progress `json:"progress"` // want "loses Gold"
}

type purse struct{ Gold int }

type Inlined[T any] struct {
	purse
	save.Progress // want "loses Gold"
}

type Wrapper struct{ save.Progress }

type Outer struct {
	Wrapper // want "Wrapper is embedded.*loses Lives"
	Lives   int
}

var anonymous struct {
	save.Progress // want "loses Gold"
	Gold          int
}

type Slime struct {
	anim.Animator // want "Animator is embedded.*loses HP"
	HP            int
}

type Button struct {
	Label          string
	*anim.Animator // want "Animator is embedded.*loses Label"
}

// With two such fields neither one's methods are promoted, and JSON writes nothing of either.
type Both struct {
	save.Progress // want "Progress is embedded.*Animator"
	anim.Animator
}

type HalfOwn struct {
	save.Progress // want "loses Gold"
	Gold          int
}

func (HalfOwn) MarshalJSON() ([]byte, error) { return nil, nil }

type Own struct {
	save.Progress
	Gold int
}

func (Own) MarshalJSON() ([]byte, error) { return nil, nil }
func (*Own) UnmarshalJSON([]byte) error  { return nil }

type NothingToLose struct {
	save.Progress
	sync.Mutex
	hidden  int
	Skipped int `json:"-"`
}

type Named struct {
	Progress save.Progress
	Look     anim.Animator
	Moves    co.Queue[int]
	co.Queue[string]
	Gold int
}
