package clip

import (
	"fmt"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A section is the part of a clip between two cue tracks. An empty name stands for the clip's start or its end.
type section struct {
	from, to         string
	codeFrom, codeTo time.Duration // where the code has them
}

// Section returns the operation that plays from one cue track to another. It panics if the code has no time for one.
func (c *Clip) Section(from, to string) instr.Op {
	return &request{clip: c, mode: Section, section: &section{from, to, c.timeInCode(from), c.timeInCode(to)}}
}

func (c *Clip) timeInCode(name string) time.Duration {
	at, found := c.firstCue(name, func(r *row) []Key { return r.Keys })
	if !found && name != "" {
		panic(fmt.Sprintf("tween.Clip.Section: the clip's own code has no time for a cue %q: add tween.Cue(%q, f, at) to its tracks", name, name))
	}
	return at
}

// timeInPlay is where the artist has the cue, or where the code does if the artist has deleted it.
func (c *Clip) timeInPlay(name string, inCode time.Duration) time.Duration {
	if at, found := c.firstCue(name, func(r *row) []Key { return r.keys }); found {
		return at
	}
	return min(inCode, c.length)
}

func (c *Clip) firstCue(name string, keysOf func(*row) []Key) (at time.Duration, found bool) {
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Cues && r.Name == name && len(keysOf(r)) > 0 {
			if first := slices.MinFunc(keysOf(r), byTime).At; !found || first < at {
				at, found = first, true
			}
		}
	}
	return at, found
}

func (s *section) course(c *Clip) course {
	way := course{end: c.length, backward: s.from != "" && s.to != "" && s.codeTo < s.codeFrom}
	if s.from != "" {
		way.start = c.timeInPlay(s.from, s.codeFrom)
	}
	if s.to != "" {
		way.end = c.timeInPlay(s.to, s.codeTo)
	}
	switch cues := c.layout.cues; {
	case way.backward: // an edit that reverses the two leaves the section empty, at the later
		way.start = max(way.start, way.end)
	case s.from == "":
		way.cues = cues[:cuesUpTo(cues, way.end)]
	default:
		way.end = max(way.start, way.end)
		passed := cuesUpTo(cues, way.start)
		if way.start == c.now && c.placed { // the play that it takes over from may not have called them all yet
			passed -= c.owed
		} else {
			passed, way.omitsFrom = cuesUpTo(cues, way.start-1), true
		}
		way.cues = cues[passed:cuesUpTo(cues, way.end)]
	}
	return way
}
