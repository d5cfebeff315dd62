package clip

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// A Source has the keys that replace those of the code.
type Source interface {
	// Saved returns an equal value for as long as nothing has changed. It may be nil.
	Saved() Saved
}

// Saved is the content of a Source at one time.
type Saved interface {
	// KeysFor returns the keys for a track, in order, if there are any of its name and kind.
	KeysFor(clip string, track Track) ([]Key, bool)
}

// A Clip is tracks under a playhead. The zero value has no tracks.
type Clip struct {
	name   string
	source Source
	saved  Saved
	rows   []row
	cues   []cue // those of nested clips too, in order; never changed in place, since plays keep it
	length time.Duration
	edits  int // how often it has taken up new keys

	now    time.Duration
	atEnd  bool
	owed   int   // the cues at the playhead that have not been called; they are the last ones there
	driver *play // the one play that may write
	spare  *play // one that is over, so that a loop allocates nothing
	onPlay func(outermost *Clip, offset time.Duration)
}

// A row is a track as it plays.
type row struct {
	Track
	keys       []Key
	fadeFrom   uint64
	innerEdits int
}

type cue struct {
	at    time.Duration
	call  func()
	owner *Clip
}

// New returns a clip of the tracks. The source may be nil. A panic names the given call.
func New[S Sealed](call, name string, source Source, tracks []S) *Clip {
	c := &Clip{name: name, source: source}
	for i, sealed := range tracks {
		if Sealed(sealed) == nil || Open(sealed).Kind == "" {
			panic(fmt.Sprintf("%s: track %d is nil or the zero value: make it with tween.Keys, ColorKeys, Cue or Nest", call, i))
		}
		c.rows = append(c.rows, row{Track: Open(sealed)})
	}
	c.refresh()
	return c
}

// Now returns the playhead.
func (c *Clip) Now() time.Duration { return c.now }

// Length returns the time of the last key.
func (c *Clip) Length() time.Duration { return c.length }

// OnPlay has f called as a forward play begins, of c or of a clip that it is nested in at the given offset.
func (c *Clip) OnPlay(f func(outermost *Clip, offset time.Duration)) { c.onPlay = f }

func (c *Clip) announce(outermost *Clip, offset time.Duration) {
	if c.onPlay != nil {
		c.onPlay(outermost, offset)
	}
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Nested {
			r.Inner.announce(outermost, offset+r.Offset)
		}
	}
}

// Seek takes over from any play, and writes every track.
func (c *Clip) Seek(t time.Duration) {
	c.refresh()
	c.takeOver(nil)
	c.write(nil, t, 1)
}

// refresh takes up the keys that have been saved since it was last called.
func (c *Clip) refresh() {
	changed := c.edits == 0
	if c.source != nil {
		saved := c.source.Saved()
		changed, c.saved = changed || saved != c.saved, saved
	}
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Nested {
			r.Inner.refresh()
			changed, r.innerEdits = changed || r.Inner.edits != r.innerEdits, r.Inner.edits
		}
	}
	if !changed {
		return
	}
	c.edits++
	c.cues, c.length, c.owed = nil, 0, 0
	for i := range c.rows {
		c.lay(&c.rows[i])
	}
	slices.SortStableFunc(c.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	if c.atEnd || c.now > c.length {
		c.now = c.length
	}
}

// lay gives a row its keys, and adds it to the clip's cues and length.
func (c *Clip) lay(r *row) {
	if r.Kind == Nested {
		later := func(t time.Duration) time.Duration { return r.Offset + min(t, math.MaxInt64-r.Offset) }
		for _, inner := range r.Inner.cues {
			c.cues = append(c.cues, cue{later(inner.at), inner.call, inner.owner})
		}
		c.length = max(c.length, later(r.Inner.length))
		return
	}
	found := false
	if c.saved != nil {
		r.keys, found = c.saved.KeysFor(c.name, r.Track)
	}
	if !found {
		r.keys = InOrder(r.Keys)
	}
	for _, key := range r.keys {
		c.length = max(c.length, key.At)
		if r.Kind == Cues {
			c.cues = append(c.cues, cue{key.At, r.Call, c})
		}
	}
}

// takeOver makes p, which is nil for a seek, the only writer of the clip and of those nested in it.
func (c *Clip) takeOver(p *play) {
	c.driver, c.owed = p, 0
	for i := range c.rows {
		switch r := &c.rows[i]; r.Kind {
		case Nested:
			r.Inner.takeOver(p)
		case Numbers, Colors:
			r.fadeFrom = r.Target.Get()
		}
	}
}

// write puts the playhead at t, if p still drives the clip. Below a weight of 1, the tracks are fading in.
func (c *Clip) write(p *play, t time.Duration, weight float64) {
	if c.driver != p {
		return
	}
	c.now, c.atEnd = min(max(t, 0), c.length), t >= c.length && (t > 0 || p != nil && p.mode != Backward)
	for i := range c.rows {
		switch r := &c.rows[i]; {
		case r.Kind == Nested:
			r.Inner.write(p, c.now-r.Offset, weight)
		case r.Kind == Cues || len(r.keys) == 0:
		case weight < 1:
			r.Target.Set(r.Target.Mix(r.fadeFrom, valueAt(r.keys, r.Target, c.now), weight))
		default:
			r.Target.Set(valueAt(r.keys, r.Target, c.now))
		}
	}
}
