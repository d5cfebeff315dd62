// Package clip plays keyframes. Package tween is its public face, and a sheet gives it the keys that an artist saved.
package clip

import (
	"cmp"
	"image/color"
	"slices"
	"sort"
	"time"

	"github.com/coframe/coframe/internal/owners"
)

// A Kind is what the keys of a track hold.
type Kind string

// The kinds of track.
const (
	Numbers Kind = "number"
	Colors  Kind = "color"
	Cues    Kind = "cue"
	Nested  Kind = "clip"
)

// A Track is a row of a clip, as the code has it.
type Track struct {
	Name string
	Kind Kind
	Keys []Key // in any order

	Target Target        // the variable, for Numbers and Colors
	Full   float64       // the size of one revolution, for Numbers that are angles
	Call   func()        // the function, for all Cues but Lasts
	Inner  *Clip         // the clip, for Nested
	Offset time.Duration // when Inner begins
}

// LastsName is the name of the cue track that only makes a clip longer.
const LastsName = "(lasts)"

// Lasts returns that track, with no keys.
func Lasts() Track { return Track{Name: LastsName, Kind: Cues} }

// A Key is a value at a time. Only its track's Target can read the value.
type Key struct {
	At    time.Duration
	Value uint64
	Ease  func(float64) float64 // leads into the key from the one before; nil is linear
}

// A Target is the variable that a track moves. It keeps values as bits, so that one clip can hold tracks of any type.
type Target interface {
	Get() uint64
	Set(bits uint64)
	Mixer
	// SetMix is Set of what Mix returns.
	SetMix(a, b uint64, t float64)
	// Fade mixes the value that the variable had with the track's value now. An angle's track counts its revolutions from origin.
	Fade(from uint64, origin float64, now uint64, weight float64) uint64
	// Variable is equal for all targets that move the same variable.
	Variable() owners.Variable
	// Pack and Unpack convert a value as a sheet has it: the number itself, or that of PackColor.
	Pack(v float64) uint64
	Unpack(bits uint64) float64
}

// PackColor returns c as 0xrrggbbaa.
func PackColor(c color.NRGBA) uint64 {
	return uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
}

// UnpackColor undoes PackColor.
func UnpackColor(bits uint64) color.NRGBA {
	return color.NRGBA{R: uint8(bits >> 24), G: uint8(bits >> 16), B: uint8(bits >> 8), A: uint8(bits)}
}

// Sealed is a track that users can hold, and cannot look into or implement.
type Sealed interface{ open() Track }

// A Seal is the one implementation of Sealed. A public type that embeds it gains no exported name.
type Seal struct {
	track Track
	added *addedKey // the key that was added last
}

// An addedKey is a link in a list that copies of a track share, so that to add a key costs the same however many there are.
type addedKey struct {
	key    Key
	before *addedKey
}

// NewSeal seals t.
func NewSeal(t Track) Seal { return Seal{track: t} }

// WithKey returns a copy of s with one more key. It is no method, since a public type would inherit that.
func WithKey(s Seal, key Key) Seal { return Seal{s.track, &addedKey{key, s.added}} }

func (s Seal) open() Track {
	t := s.track
	t.Keys = slices.Clip(t.Keys)
	for link := s.added; link != nil; link = link.before {
		t.Keys = append(t.Keys, link.key)
	}
	slices.Reverse(t.Keys[len(s.track.Keys):])
	return t
}

// Open undoes NewSeal.
func Open(s Sealed) Track { return s.open() }

// InOrder returns a copy of the keys, sorted by time. Those at one time keep their order.
func InOrder(keys []Key) []Key { return slices.SortedStableFunc(slices.Values(keys), byTime) }

func byTime(a, b Key) int { return cmp.Compare(a.At, b.At) }

// A Mixer blends two values of a track.
type Mixer interface {
	Mix(a, b uint64, t float64) uint64
}

// ValueAt returns the value of a track at time t. It needs at least one key, and the keys in order.
func ValueAt(keys []Key, mixer Mixer, t time.Duration) uint64 {
	from, to, progress := keysAround(keys, t)
	if to == nil {
		return from.Value
	}
	return mixer.Mix(from.Value, to.Value, progress)
}

// keysAround returns the keys between which t lies, and the eased progress. If t is on a key, or outside them, to is nil.
func keysAround(keys []Key, t time.Duration) (from, to *Key, progress float64) {
	next := sort.Search(len(keys), func(i int) bool { return keys[i].At > t })
	from = &keys[max(next-1, 0)]
	if next == 0 || next == len(keys) || from.At == t {
		return from, nil, 0
	}
	to = &keys[next]
	progress = float64(t-from.At) / float64(to.At-from.At)
	if to.Ease != nil {
		progress = to.Ease(progress)
	}
	return from, to, progress
}
