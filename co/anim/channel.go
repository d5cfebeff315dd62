package anim

import (
	"image/color"
	"math"

	"github.com/coframe/coframe/internal/clip"
)

// A pose has a value for each channel of a rig: those of each part in turn, and then the numbers.
// The values are as keys have them, so x is a distance from the rest pose.
type pose []float64

// The channels of a part, in the order in which a pose has them.
const (
	xChannel = iota
	yChannel
	rotationChannel
	scaleChannel
	scaleXChannel
	scaleYChannel
	alphaChannel
	redChannel
	greenChannel
	blueChannel
	cellChannel
	channelsPerPart
)

func (p pose) ofPart(index int) *[channelsPerPart]float64 {
	return (*[channelsPerPart]float64)(p[index*channelsPerPart:])
}

// These limits keep every matrix finite, whatever a sheet says.
const (
	largestDistance = 1e9
	largestScale    = 1e3
	largestNumber   = 1e18
)

// These follow a part's name in the names of its pivot.
const (
	pivotX = "/pivot x"
	pivotY = "/pivot y"
)

// A channel is one number of a pose.
type channel struct {
	name      string // as a saved animator has it
	part      int    // the index of its part, or noPart
	low, high float64
	jumps     bool // it holds each key until the next, and is never blended
	whole     bool // its keys are rounded
	isAngle   bool
	hides     bool // its part is unseen while it is 0
}

// clamp returns the value in range that is nearest to v. A NaN, which only an ease can give, counts as 0.
func (c *channel) clamp(v float64) float64 {
	if math.IsNaN(v) {
		v = 0
	}
	if c.whole {
		v = math.Round(v)
	}
	return min(max(v, c.low), c.high)
}

// A track is what a state keys. A tint has three channels, and any other track has one.
type track struct {
	name  string
	kind  clip.Kind
	first int     // the index of its first channel
	rest  float64 // the default of its value in the rest pose; a colour is as clip.PackColor gives it
}

func (k *skeleton) addTrack(name string, rest float64, c channel) {
	c.name = name
	k.tracks = append(k.tracks, track{name, clip.Numbers, len(k.channels), rest})
	k.channels = append(k.channels, c)
}

func (k *skeleton) addPartTracks(index int, p Part) {
	distance := channel{part: index, low: -largestDistance, high: largestDistance}
	k.addTrack(p.Name+"/x", float64(p.At.X), distance)
	k.addTrack(p.Name+"/y", float64(p.At.Y), distance)
	k.addTrack(p.Name+"/rotation", 0, channel{part: index, low: -largestDistance, high: largestDistance, isAngle: true})
	for _, name := range []string{"/scale", "/scale x", "/scale y"} {
		k.addTrack(p.Name+name, 1, channel{part: index, low: -largestScale, high: largestScale, hides: true})
	}
	k.addTrack(p.Name+"/alpha", 1, channel{part: index, high: 1, hides: true})

	k.tracks = append(k.tracks, track{p.Name + "/tint", clip.Colors, len(k.channels), float64(clip.PackColor(white))})
	for _, name := range []string{"/tint red", "/tint green", "/tint blue"} {
		k.channels = append(k.channels, channel{name: p.Name + name, part: index, high: 255})
	}

	cell := channel{part: index, jumps: true, whole: true}
	if p.Sprite == nil {
		k.channels = append(k.channels, cell) // no track has it, so it stays 0
		return
	}
	cell.high = float64(len(p.Sprite.Cells) - 1)
	k.addTrack(p.Name+"/cell", 0, cell)
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// splitColor returns the values of a tint's three channels.
func splitColor(packed uint64) [3]float64 {
	c := clip.UnpackColor(packed)
	return [3]float64{float64(c.R), float64(c.G), float64(c.B)}
}

// joinColor returns the colour of channels from 0 to 255, and of an alpha from 0 to 1.
func joinColor(red, green, blue, alpha float64) color.NRGBA {
	level := func(v float64) uint8 { return uint8(math.Round(v)) }
	return color.NRGBA{R: level(red), G: level(green), B: level(blue), A: level(alpha * 255)}
}
