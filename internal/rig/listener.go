package rig

import (
	"image"
	"time"

	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait"
)

// A Listener is a sheet's listener that also hears of the animators that use the sheet.
// Its methods are called on the goroutine that calls the animator.
type Listener interface {
	sheet.Listener
	// Bound is told of each new animator, after the values of its rig have been read.
	Bound(a Animator)
	// Began is told that a state has been set or that a play has begun. [Animator.Showing] has follow-ons and the turns of a loop.
	Began(a Animator, state string, isPlay bool)
	// Drawn is told that the game is asking for a's parts, under the given matrix. [Animator.Places] says where they are.
	Drawn(a Animator, in [6]float64)
	// Solo is asked whenever the game reads a's parts, numbers or state. If it returns nil, they are as the game has made them.
	Solo(a Animator) *Solo
}

// An Animator is one of the game's, as the editor uses it. It is comparable.
type Animator interface {
	// Outline returns the same pointer for the animators of one rig and scheduler, until the sheet's values are replaced.
	Outline() *Outline
	// Set and Play are the game's own calls, but also take a state that is made up. They ignore a state that the outline lacks.
	// A game that goes on setting the name that it last set does not undo this Set.
	Set(state string)
	Play(state string) wait.Instruction
	// CallCues calls the game's handlers of the solo's cues that are later than after, up to its time. Pass -1 for those at 0 too.
	CallCues(solo Solo, after time.Duration)
	// Showing returns the set state, or the follow-on that it has come to, and then each play that is not overtaken.
	Showing() []Showing
	// Places returns every part under the matrix, unseen ones too, in the rig's order. With a nil solo they are as the game
	// has made them. It changes nothing, so it can trace a part's path.
	Places(in [6]float64, solo *Solo) []Place
}

// A Solo replaces all that an animator shows with one state, exactly as it is keyed. A track with one key comes from rest.
// The animator itself goes on beneath, and only its own states call cues.
type Solo struct {
	State string // "", or a name that the outline lacks, shows the rest pose
	At    time.Duration
	GoOn  bool // after its end the state loops or goes on as in the game, and does not hold its last keys
}

// A Showing is a state that is under way, or is holding its end.
type Showing struct {
	State string
	// At is the time in the state's keys. It begins again in each turn of a loop, and passes the length of a state that holds.
	// It is negative while a staggered play waits for its turn.
	At     time.Duration
	Turn   int64 // how many turns of the loop have ended
	IsPlay bool
}

// A Place is where a part is. Matrices are laid out as anim.Placed has them.
//
// Matrix is Parent · move(x, y) · move(pivot) · turn(rotation) · scale(scale·scale x, scale·scale y) · move(−pivot),
// where each of those is the rest value combined with the track's.
type Place struct {
	Matrix [6]float64
	Parent [6]float64      // the parent's Matrix, or the animator's
	Bounds image.Rectangle // for a sprite, the cell that it shows
	Seen   bool
	Values []float64 // for each of the part's tracks, the key that would give what it shows
}
