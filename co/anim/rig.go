package anim

import (
	"image"
	"image/color"
	"time"

	"github.com/coframe/coframe/wait/tween"
)

// A Rig describes one kind of object: what it is made of, and which states the game asks of it.
// It is plain data, which all animators of that kind share. Do not change a rig, or its sprites, once an animator has it.
type Rig struct {
	Name    string   // begins the name of each of its values in a sheet
	Parts   []Part   // in the order of drawing
	Numbers []Number // values that the game reads with [Animator.Number]
	Cues    []string // moments that the game hears of with [Animator.OnCue]
	States  []State  // at least one; a new animator is in the first
}

// A Part is something that the game draws, or that only carries other parts.
//
// Its tracks are "x", "y", "rotation", "scale", "scale x", "scale y", "alpha", "tint" and, with a sprite, "cell".
// Keys of x, y and rotation add to the rest pose, scales multiply it, and the others replace it.
// A rotation is in degrees, and is clockwise where y points down. A tint's alpha is ignored.
type Part struct {
	Name   string
	Parent string          // the part whose matrix and colour it inherits, or ""
	At     image.Point     // where it rests in its parent, unless the sheet moves it
	Bounds image.Rectangle // what it covers in its own frame; a sprite's canvas has its corner at Bounds.Min
	Sprite *Sprite         // may be nil
}

// A Number is a value of the game's own that states can key, such as a glow or whether a hitbox is on.
type Number struct {
	Name     string
	Rest     float64 // its value where no state keys it
	Min, Max float64 // its range, which must hold Rest; if both are 0, it has no range
	Jumps    bool    // it goes from key to key with no values in between
}

// A State is something that the game asks an object to show. All but its name are defaults, which a sheet replaces.
// At its end it holds its last keys, unless it has Loop or Then.
type State struct {
	Name string
	Loop bool
	Then string // the state of the rig that follows it
	Keys Keys
}

// Keys are the keys of a state, by track: "part/track", the name of a number or a cue, or "(lasts)".
// The last key of "(lasts)" makes the state at least that long. Keys may be in any order.
type Keys map[string][]Key

// A Key is a value at a time. A tint's key has a Color, a cue's has only a time, and any other has a Value.
type Key struct {
	At    time.Duration
	Value float64
	Color color.NRGBA
	Ease  tween.Ease // leads into this key; nil is linear
}

// A Sprite is the pictures that a part can show, one at a time. It has no pixels: those are in the game's atlas.
type Sprite struct {
	Cells []Cell
	// Tags has one whole play of each animation, as indexes of Cells. A state with the name of a tag plays those cells.
	Tags map[string][]int
}

// A Cell is one picture of a sprite.
type Cell struct {
	Source   image.Rectangle // where it is in the atlas
	Offset   image.Point     // where the corner of Source is on the sprite's canvas, if the picture was trimmed
	Duration time.Duration   // how long a tag shows it
}
