package clip

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/coframe/coframe/internal/owners"
)

// A layout is a clip with all that is nested in it, on one timeline. An edit makes a new one, since plays keep its cues.
type layout struct {
	members   []member   // the clip itself, and then the clips that are nested in it
	parts     []part     // in the order of the arguments
	cues      []cue      // by time, and then in the order of the arguments
	variables []variable // in the order of their first parts
	index     index      // empty unless the clip has many parts
}

// A member is a clip, at one of the places where it stands.
type member struct {
	clip    *Clip
	offset  time.Duration
	offsets []time.Duration // all the places where that clip stands, in order
}

// A variable is one of the user's variables that a clip writes.
type variable struct {
	owners.Variable
	parts []int // the indexes of the parts that write it
}

type cue struct {
	at   time.Duration
	row  *row
	clip *Clip
}

// A part is a track, during the time in which it is the one that writes its variable.
type part struct {
	placedTrack
	first, last time.Duration // the span in which it writes
	variable    int           // its index among the layout's variables, and among a play's claims
	origin      float64       // for an angle, where a fade counts its revolutions from: see originAfter
}

type placedTrack struct {
	target   Target
	keys     []Key
	name     string
	full     float64 // the size of one revolution, if the track is an angle
	clip     *Clip
	offset   time.Duration
	rests    time.Duration // the time of the last key among its clip's own tracks
	argument int           // the track's index among the arguments, counting those of nested clips
}

// An assignment gives a variable to a track, from the time when a clip begins until another does.
type assignment struct {
	begins   time.Duration
	argument int
	track    placedTrack
}

// A planner makes a layout.
type planner struct {
	layout
	assignments map[owners.Variable][]assignment // for each variable, in the order of the arguments
	offsets     map[*Clip][]time.Duration
	placed      int
	hasColors   bool
}

func newLayout(c *Clip) *layout {
	p := planner{assignments: map[owners.Variable][]assignment{}, offsets: map[*Clip][]time.Duration{}}
	p.place(c, 0)
	for _, offsets := range p.offsets {
		slices.Sort(offsets)
	}
	for i := range p.members {
		p.members[i].offsets = p.offsets[p.members[i].clip]
	}
	for _, assignments := range p.assignments {
		p.share(assignments)
	}
	l := p.layout
	slices.SortFunc(l.parts, func(a, b part) int { return cmp.Compare(a.argument, b.argument) })
	slices.SortStableFunc(l.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	l.index = newIndex(l.parts, p.hasColors)
	l.listVariables()
	return &l
}

func (l *layout) listVariables() {
	indexes := map[owners.Variable]int{}
	for i := range l.parts {
		pt := &l.parts[i]
		v := pt.target.Variable()
		index, listed := indexes[v]
		if !listed {
			index, indexes[v] = len(l.variables), len(l.variables)
			l.variables = append(l.variables, variable{Variable: v})
		}
		pt.variable, l.variables[index].parts = index, append(l.variables[index].parts, i)
	}
}

func (p *planner) place(c *Clip, offset time.Duration) {
	p.members = append(p.members, member{clip: c, offset: offset})
	p.offsets[c] = append(p.offsets[c], offset)
	first := p.placed
	var own []placedTrack
	var lastKey time.Duration
	for i := range c.rows {
		switch r := &c.rows[i]; {
		case r.Kind == Nested:
			p.place(r.Inner, later(offset, r.Offset))
		case r.Call != nil:
			for _, key := range r.keys {
				p.cues = append(p.cues, cue{later(offset, key.At), r, c})
			}
		case r.Target != nil && len(r.keys) > 0:
			own = append(own, placedTrack{target: r.Target, name: r.Name, full: r.Full, keys: r.keys, clip: c, offset: offset, argument: p.placed})
			lastKey = max(lastKey, r.keys[len(r.keys)-1].At)
			p.placed++
			p.hasColors = p.hasColors || r.Kind == Colors
		}
	}
	for _, track := range own {
		track.rests = later(offset, lastKey)
		p.assign(track, first)
	}
}

// assign is called for a clip's own track once the clips nested in it have made their assignments, which have the arguments from first on.
// The track writes over those that stand before it in the arguments, and those that stand after it write over it.
func (p *planner) assign(track placedTrack, first int) {
	variable := track.target.Variable()
	assignments := p.assignments[variable]
	from := sort.Search(len(assignments), func(i int) bool { return assignments[i].argument >= first })
	after := sort.Search(len(assignments), func(i int) bool { return assignments[i].argument > track.argument })
	if after == len(assignments) {
		p.assignments[variable] = append(assignments[:from], assignment{track.offset, track.argument, track})
		return
	}
	for i := from; i < after; i++ {
		assignments[i].track = track
	}
}

// share gives a variable to the assignment that began last, and before any has begun to the first. A tie goes to the last argument.
func (p *planner) share(assignments []assignment) {
	slices.SortStableFunc(assignments, func(a, b assignment) int { return cmp.Compare(a.begins, b.begins) })
	var first time.Duration
	var before *part
	for i, c := range assignments {
		last := time.Duration(math.MaxInt64)
		if i+1 < len(assignments) {
			if assignments[i+1].begins == c.begins {
				continue
			}
			last = assignments[i+1].begins - 1
		}
		pt := part{placedTrack: c.track, first: first, last: last}
		if pt.full > 0 {
			pt.origin = pt.originAfter(before)
		}
		p.parts = append(p.parts, pt)
		first, before = last+1, &p.parts[len(p.parts)-1]
	}
}

// writes reports whether the part is the one to write its variable at t, for the play p.
func (pt *part) writes(p *play, t time.Duration) bool {
	return pt.first <= t && t <= pt.last && pt.clip.writer == p
}

func (pt *part) valueAt(t time.Duration) uint64 {
	return ValueAt(pt.keys, pt.target, max(t-pt.offset, 0))
}

func (pt *part) write(p *play, t time.Duration) {
	if pt.writes(p, t) {
		pt.set(p, pt.valueAt(t))
	}
}

// set writes the part's variable for p, unless another motion has taken or covered that.
func (pt *part) set(p *play, value uint64) {
	p.holder.Claims[pt.variable].Write(func() { pt.target.Set(value) })
}

// write writes every track that p still has, as it is at t. For a seek, p is nil.
func (l *layout) write(p *play, t time.Duration) {
	contested := p != nil && p.holder.Contested()
	for i := range l.parts {
		switch pt := &l.parts[i]; {
		case contested:
			pt.write(p, t)
		case pt.writes(p, t): // the usual case, in as few calls as will do, since BenchmarkLoopingClips shows each
			if from, to, progress := keysAround(pt.keys, max(t-pt.offset, 0)); to != nil {
				pt.target.SetMix(from.Value, to.Value, progress)
			} else {
				pt.target.Set(from.Value)
			}
		}
	}
}

// update is write, for tracks that stand as they were at an earlier or later time.
func (l *layout) update(p *play, was, t time.Duration) {
	if l.index.spans == nil {
		l.write(p, t)
		return
	}
	for _, i := range l.index.partsBetween(min(was, t), max(was, t)) {
		l.parts[i].write(p, t)
	}
}

func cuesUpTo(cues []cue, t time.Duration) int {
	return sort.Search(len(cues), func(i int) bool { return cues[i].at > t })
}
