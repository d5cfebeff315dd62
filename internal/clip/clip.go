package clip

import (
	"fmt"
	"math"
	"slices"
	"sort"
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
	length time.Duration
	edits  int     // how often it has taken up new keys
	layout *layout // made when it is first played or sought after an edit

	now    time.Duration
	atEnd  bool
	placed bool // a play or a seek has put the playhead where it is
	owed   int  // how many cues at the playhead have not been called yet; they are the last ones there

	// A nested clip reads its playhead from the outermost clip that last took it over, so it costs nothing at rest.
	outermost *Clip
	offsets   []time.Duration // where it stands in the outermost clip, in order

	writer *play // the one play that has the playhead and may write; nil after a seek
	spare  *play // a play that is over, kept so that a loop allocates nothing
	onPlay func(Start)

	destination time.Duration // where the latest play ends, or atTheEnd
	diversions  uint64        // how often a play has ended elsewhere than the one before it
}

// A row is a track as it plays.
type row struct {
	Track
	keys       []Key // sorted by time; never changed in place
	innerEdits int   // the nested clip's count of edits when this row last read its length
}

// New returns a clip of the tracks. The source may be nil. A panic names the given call.
func New[S Sealed](call, name string, source Source, tracks []S) *Clip {
	c := &Clip{name: name, source: source, rows: make([]row, len(tracks), len(tracks)+1)}
	for i, sealed := range tracks {
		if Sealed(sealed) != nil {
			c.rows[i].Track = Open(sealed)
		}
		if c.rows[i].Kind == "" {
			panic(fmt.Sprintf("%s: track %d is nil or the zero value: make it with tween.Keys, AngleKeys, ColorKeys, Cue, Lasts or Nest", call, i))
		}
	}
	if source != nil {
		c.saved = source.Saved()
		c.rows = append(c.rows, row{Track: Lasts()}) // the artist may give any clip a length
	}
	c.takeUpKeys()
	return c
}

// Now returns the playhead.
func (c *Clip) Now() time.Duration {
	now, _ := c.playhead()
	return now
}

func (c *Clip) playhead() (now time.Duration, atEnd bool) {
	outer := c.outermost
	if outer == nil {
		return c.now, c.atEnd
	}
	t := timeInside(c.offsets, outer.now)
	return min(max(t, 0), c.length), t >= c.length && (t > 0 || outer.atEnd)
}

// timeInside returns the time in a clip that is nested at the given offsets, for a time in the outermost clip.
func timeInside(offsets []time.Duration, outer time.Duration) time.Duration {
	begun := sort.Search(len(offsets), func(i int) bool { return offsets[i] > outer })
	return outer - offsets[max(begun-1, 0)]
}

// EachNested calls f for each clip that is nested in c, at any depth, with the time in c at which it begins.
// The name is "" for a clip that is in no sheet.
func (c *Clip) EachNested(f func(name string, offset time.Duration)) {
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Nested {
			f(r.Inner.name, r.Offset)
			r.Inner.EachNested(func(name string, offset time.Duration) { f(name, r.Offset+offset) })
		}
	}
}

// Length returns the time of the last key.
func (c *Clip) Length() time.Duration { return c.length }

// A Place is where a clip stands in the clip that is played, which may be itself.
type Place struct {
	Outermost *Clip
	Offset    time.Duration
}

// A Start is the beginning of a play.
type Start struct {
	Place
	Backward bool
}

// OnPlay has f called as a play begins, of c or of a clip that it is nested in.
func (c *Clip) OnPlay(f func(Start)) { c.onPlay = f }

func (c *Clip) announce(backward bool) {
	for _, m := range c.layout.members {
		if m.clip.onPlay != nil {
			m.clip.onPlay(Start{Place{c, m.offset}, backward})
		}
	}
}

// Seek takes over from any play, and writes every track.
func (c *Clip) Seek(t time.Duration) {
	c.prepare()
	for _, m := range c.layout.members {
		c.takeMember(m, nil)
	}
	c.movePlayhead(t, false)
	c.layout.write(nil, c.now)
}

// movePlayhead writes no track. Whether it came forward matters only to a clip of no length, whose start is its end.
func (c *Clip) movePlayhead(t time.Duration, forward bool) {
	c.now, c.atEnd, c.placed = min(max(t, 0), c.length), t >= c.length && (t > 0 || forward), true
}

// prepare makes c ready to be the outermost clip of a play or a seek.
func (c *Clip) prepare() { c.makeOutermost(true) }

// prepareToLoad is prepare for a load, which may leave a nested clip to the play that it has. That play must keep its keys.
func (c *Clip) prepareToLoad() { c.makeOutermost(!c.anyMember((*Clip).isPlayed)) }

func (c *Clip) makeOutermost(takeUpEdits bool) {
	c.now, c.atEnd = c.playhead()
	outer := c.outermost
	c.outermost, c.offsets = nil, nil
	if takeUpEdits {
		c.refresh()
	}
	if c.layout == nil {
		c.layout = newLayout(c)
	}
	if outer != nil && outer.owed > 0 {
		c.inheritOwed(outer)
	}
}

// inheritOwed makes c owe those of its cues that the outer clip has come to and not yet called.
func (c *Clip) inheritOwed(outer *Clip) {
	passed := outer.layout.cues[:cuesUpTo(outer.layout.cues, outer.now)]
	owed := passed[len(passed)-outer.owed:]
	for _, own := range slices.Backward(c.layout.cues[:cuesUpTo(c.layout.cues, c.now)]) {
		if own.at != c.now || !slices.ContainsFunc(owed, func(o cue) bool { return o.row == own.row }) {
			return
		}
		c.owed++
	}
}

// refresh takes up the keys that have been saved since it was last called.
func (c *Clip) refresh() {
	changed := false
	if c.source != nil {
		saved := c.source.Saved()
		changed, c.saved = saved != c.saved, saved
	}
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Nested {
			r.Inner.refresh()
			changed = changed || r.Inner.edits != r.innerEdits
		}
	}
	if changed {
		c.takeUpKeys()
	}
}

func (c *Clip) takeUpKeys() {
	c.edits++
	c.layout, c.length, c.owed = nil, 0, 0
	for i := range c.rows {
		r := &c.rows[i]
		if r.Kind == Nested {
			r.innerEdits = r.Inner.edits
			c.length = max(c.length, later(r.Offset, r.Inner.length))
			continue
		}
		if r.keys = c.keysFor(r.Track); len(r.keys) > 0 {
			c.length = max(c.length, r.keys[len(r.keys)-1].At)
		}
	}
	if c.atEnd || c.now > c.length {
		c.now = c.length
	}
}

func (c *Clip) keysFor(t Track) []Key {
	if c.saved != nil {
		if keys, found := c.saved.KeysFor(c.name, t); found {
			return keys
		}
	}
	if slices.IsSortedFunc(t.Keys, byTime) {
		return t.Keys
	}
	return InOrder(t.Keys)
}

// later adds two times that are not negative, with no overflow.
func later(offset, t time.Duration) time.Duration { return offset + min(t, math.MaxInt64-offset) }

// takeMember makes p, which is nil for a seek, the only writer of c itself or of a clip that is nested in it.
func (c *Clip) takeMember(m member, p *play) {
	m.clip.writer, m.clip.owed, m.clip.placed = p, 0, true
	if m.clip != c {
		m.clip.outermost, m.clip.offsets = c, m.offsets
	}
	if p != nil {
		m.clip.sendTo(timeInside(m.offsets, p.end))
	}
}
