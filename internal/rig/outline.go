// Package rig is what an animator and the preview's editor know of each other.
//
// An animator whose sheet has a [Listener] reports to it. Each of the rig's values goes to the listener's Read as an
// ordinary [sheet.Reading] with its default, and an [Outline] says which value is which.
package rig

import (
	"image"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
)

// An Outline describes a rig under the values that its sheet has now. It never changes.
type Outline struct {
	Name    string
	Parts   []Part  // in the rig's order
	Numbers []Track // the game's own
	Cues    []string
	States  []State // the rig's, and then those that the artist made up and that some state goes on to
}

// A Part has its tracks in the order of the constants [X] to [Cell]. Only a part with a sprite has the last.
type Part struct {
	Name           string
	Parent         int // an index of Parts, or -1
	Bounds         image.Rectangle
	Tracks         []Track
	PivotX, PivotY Setting // in the part's own frame
}

// The tracks of a part.
const (
	X = iota
	Y
	Rotation
	Scale
	ScaleX
	ScaleY
	Alpha
	Tint
	Cell
)

// A Setting is a number or a colour of the sheet's, and the value that is in use. A colour is as clip.PackColor gives it.
type Setting struct {
	Name  sheet.Name
	Value float64
}

// A Track is a value that every state can key.
type Track struct {
	Name      string    // as the clip of a state has it: "icon/x", or a number's own name
	Kind      clip.Kind // Numbers or Colors
	Low, High float64   // the range of its keys and of its rest value
	Jumps     bool      // it never glides, whatever its eases are
	Whole     bool      // its values are rounded
	Rest      Setting   // its value in the rest pose
	// Unkeyed is the key that leaves the rest pose as it is: 0 where keys add, 1 where they multiply, and otherwise Rest.Value.
	Unkeyed float64
}

// A State has the names of its values in the sheet, and what they come to.
type State struct {
	Name      string
	Clip      string     // the name of the clip that has its keys: "popup/open"
	BlendName sheet.Name // a duration
	ThenName  sheet.Name
	Then      string        // "" if it holds, and its own name if it loops
	Length    time.Duration // that of its keys, or its blend if they have none
	Blend     time.Duration // at most Length
	MadeUp    bool          // the rig lacks it, so the game cannot set it
}
