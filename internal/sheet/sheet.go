// Package sheet holds what an artist has tuned, and reads and writes its file.
// A game reads it through package tune, and the preview edits it.
package sheet

import (
	"maps"
	"sync/atomic"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/wait/tween"
)

// A Kind is a sort of value. Values of different kinds may share a name.
type Kind string

// The kinds of value.
const (
	Number   Kind = "number"
	Duration Kind = "duration"
	Easing   Kind = "ease"
	Color    Kind = "color"
	Track    Kind = "track"
	Then     Kind = "then" // what follows an animator's state
)

// A Name identifies a value.
type Name struct {
	Kind  Kind
	Name  string // for a Track, that of its clip
	Track string
}

// A Value is one entry of a sheet. Only the fields of its kind are set.
type Value struct {
	Number   float64 // also a colour, as clip.PackColor gives it
	Duration time.Duration
	Ease     Ease
	Then     string    // the name of a state, or "" to hold
	Keys     []Key     // sorted by time
	KeyKind  clip.Kind // "" if there are no keys, which suits any track
}

// A Key is a key of a track. Its value is a number, or a colour as clip.PackColor gives it.
type Key struct {
	At    time.Duration
	Value float64
	Ease  Ease
}

// Values are all the entries of a sheet. They never change once a Sheet has them, so any goroutine may read them.
type Values struct{ ByName map[Name]Value }

// Clone returns a copy that may be changed. v may be nil.
func (v *Values) Clone() *Values {
	if v == nil || v.ByName == nil {
		return &Values{map[Name]Value{}}
	}
	return &Values{maps.Clone(v.ByName)}
}

// Get returns a value, if there is one. v may be nil.
func (v *Values) Get(name Name) (Value, bool) {
	if v == nil {
		return Value{}, false
	}
	value, ok := v.ByName[name]
	return value, ok
}

// Suits reports whether the keys can be those of a track of the given kind.
func (v Value) Suits(kind clip.Kind) bool { return v.KeyKind == "" || v.KeyKind == kind }

// KeysFor implements clip.Saved.
func (v *Values) KeysFor(clipName string, track clip.Track) ([]clip.Key, bool) {
	saved, ok := v.Get(Name{Track, clipName, track.Name})
	if !ok || !saved.Suits(track.Kind) {
		return nil, false
	}
	keys := make([]clip.Key, len(saved.Keys))
	for i, key := range saved.Keys {
		keys[i] = clip.Key{At: key.At, Ease: key.Ease.Func}
		if track.Target != nil {
			keys[i].Value = track.Target.Pack(key.Value)
		}
	}
	return keys, true
}

// A Reading is a value that the code has asked a sheet for, with the default that it gave.
type Reading struct {
	Name      Name
	Number    float64 // also a colour
	Low, High float64
	Duration  time.Duration
	Ease      tween.Ease
	Then      string
	Track     clip.Track
}

// A Listener is told of each value that the code reads. It is called on the goroutine that reads.
type Listener interface {
	Read(Reading)
	// Built is told of each clip, after its tracks have been read.
	Built(name string, c *clip.Clip)
}

// A Sheet has values that any goroutine may read, and that are replaced as a whole. The zero value has none.
type Sheet struct {
	values   atomic.Pointer[Values]
	listener Listener
}

// New returns a sheet of the values. The listener may be nil.
func New(v *Values, l Listener) *Sheet {
	s := &Sheet{listener: l}
	s.Replace(v)
	return s
}

// Replace gives the sheet new values.
func (s *Sheet) Replace(v *Values) { s.values.Store(v) }

// Listener returns nil unless the sheet is a stage's. s may be nil.
func (s *Sheet) Listener() Listener {
	if s == nil {
		return nil
	}
	return s.listener
}

// Read tells the listener of r, and returns the saved value of its name, if there is one. s may be nil.
func (s *Sheet) Read(r Reading) (Value, bool) {
	if s == nil {
		return Value{}, false
	}
	if s.listener != nil {
		s.listener.Read(r)
	}
	return s.values.Load().Get(r.Name)
}

// Values returns the same pointer until the values are replaced. s and the result may be nil.
func (s *Sheet) Values() *Values {
	if s == nil {
		return nil
	}
	return s.values.Load()
}

// Saved implements clip.Source. s may be nil.
func (s *Sheet) Saved() clip.Saved {
	if s == nil {
		return nil
	}
	return s.values.Load()
}
