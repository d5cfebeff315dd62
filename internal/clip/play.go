package clip

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// A play runs as one leg from each cue to the next, so that every cue has a timer of its own.
type play struct {
	request
	course                  // its cues are those that the play has yet to call
	runner    instr.Runner  // nil unless it is running
	at, to    time.Duration // where the leg under way begins and ends; equal between legs
	legBegan  time.Duration // when the leg under way began, on the runner's clock
	shown     time.Duration // the time for which the tracks were last written
	fade      fade
	tookFrame bool     // it has waited the frame that needsFrame asked for
	callCue   instr.Do // callNextCue as a value, made once

	layout     *layout       // the layout that it began with, which an edit of the clip does not change
	holder     owners.Holder // has a claim for each of the layout's variables
	diversions uint64        // the clip's count of diversions when the play took the playhead
}

func (r *request) Build(n int64) instr.Instruction {
	c := r.clip
	p := c.spare
	c.spare = nil
	if p == nil {
		p = new(play)
		p.callCue = p.callNextCue
	}
	*p = play{
		request: *r, fade: fade{max(time.Duration(n), 0), p.fade.parts[:0]},
		callCue: p.callCue, holder: owners.Holder{Claims: p.holder.Claims[:0]},
	}
	return instr.New(p, n)
}

func (*play) Kind() instr.Kind { return instr.KindProgram }

func (p *play) RunOn(r instr.Runner) {
	p.begin(r.Owners())
	p.runner = r
}

// begin takes the clip's playhead and its variables, and writes the tracks.
func (p *play) begin(table *owners.Table, rank owners.Rank) {
	c, resumed := p.clip, p.bookmark.resumeFrom()
	if resumed != nil && resumed.Silent {
		p.beginSilently(&Position{At: resumed.At})
		return
	}
	c.catchUp()
	isLater := func(c *Clip) bool { return c.isPlayed() && c.writer.holder.Outranks(table, rank) }
	if isLater(c) {
		p.beginSilently(resumed)
		return
	}
	if resumed != nil || c.anyMember(isLater) {
		c.prepareToLoad()
	} else {
		c.prepare()
	}
	p.layout, p.course = c.layout, p.request.course(p.fade.length)
	p.takeVariables(table, rank, resumed)
	p.fade.begin(p)
	for i, m := range c.layout.members {
		if !isLater(m.clip) && !resumed.hasLost(i) {
			c.takeMember(m, p)
		}
	}
	if resumed != nil {
		p.resume(*resumed)
	}
	p.diversions = c.diversions
	p.bookmark.follow(p)
	p.arrive(p.start, true)
	c.announce(p.backward)
}

// beginSilently has p only wait out its time, since a later play has taken its clip. It plays a copy that has no tracks.
// Its legs still end at the cues, since the timer of each has its place among those that are due with it.
func (p *play) beginSilently(resumed *Position) {
	c := p.clip
	p.clip = &Clip{name: c.name, rows: c.rows, length: c.length, now: c.Now(), layout: &layout{cues: newLayout(c).cues}}
	p.course = p.request.course(p.fade.length)
	if resumed != nil {
		p.resume(*resumed)
	}
	p.bookmark.follow(p)
	p.arrive(p.start, false)
}

func (p *play) Release() {
	p.bookmark.freeze(p)
	p.holder.Release()
	p.runner, p.clip.spare = nil, p
}

func (p *play) Next() (instr.Instruction, bool) {
	switch {
	case p.first != nil:
		first := *p.first
		p.first = nil
		return first, true
	case len(p.cues) > 0 && p.cues[0].at == p.at:
		return instr.New(p.callCue, 0), true
	case p.at != p.end:
		return instr.New((*leg)(p), 0), true
	case (p.end - p.start).Abs() < instr.Short:
		return instr.Instruction{}, p.needsFrame()
	}
	return instr.Instruction{}, false
}

// needsFrame is asked as a short play comes to its end, and keeps any edit of a clip from making a loop run away.
func (p *play) needsFrame() bool {
	record, now := p.runner.ShortPlays()
	isEmpty := p.end == 0 && (p.mode == FromStart || p.mode == Blend)
	if !p.tookFrame && (isEmpty || record.TooMany(now)) {
		p.tookFrame = true
		return true
	}
	record.Add(now)
	return false
}

func (p *play) hasPlayhead() bool { return p.clip.writer == p }

// along returns the time that is the given distance into the leg under way.
func (p *play) along(moved time.Duration) time.Duration {
	if p.backward {
		return p.at - moved
	}
	return p.at + moved
}

func (p *play) callNextCue() {
	next := p.cues[0]
	p.cues = p.cues[1:]
	if !p.hasPlayhead() {
		return
	}
	p.clip.owed--
	if next.clip.writer == p && !p.leavesOut(next) {
		next.row.Call()
	}
}

// leavesOut reports whether c is the cue from which a section begins, and that only names the place.
func (p *play) leavesOut(c cue) bool {
	return p.omitsFrom && c.at == p.start && c.clip == p.clip && c.row.Name == p.section.from
}

// arrive puts the playhead at the beginning or the end of a leg.
func (p *play) arrive(t time.Duration, everyTrack bool) {
	p.at, p.to = t, t
	p.show(t, everyTrack)
}

// show puts the playhead at t and writes the tracks, if p still has the playhead.
func (p *play) show(t time.Duration, everyTrack bool) {
	was := p.shown
	p.shown = t
	if !p.hasPlayhead() {
		return
	}
	c := p.clip
	c.movePlayhead(t, !p.backward)
	c.owed = 0
	if t == p.to { // cues stand only at the ends of legs
		c.owed = cuesUpTo(p.cues, t)
	}
	switch {
	case t < p.fade.length:
		p.fade.write(p, t)
	case everyTrack || was < p.fade.length:
		c.layout.write(p, c.now)
	default:
		c.layout.update(p, was, c.now)
	}
}

// A leg is a play as an instr.Motion, which moves the playhead from the play's at to its to.
type leg play

func (*leg) Kind() instr.Kind { return instr.KindMotion }
func (l *leg) End(instr.Run)  { (*play)(l).arrive(l.to, l.to == l.end) }

// Stop freezes the bookmark while the timer can still tell how much was left.
func (l *leg) Stop(instr.Run) { l.bookmark.freeze((*play)(l)) }

func (l *leg) Begin(int64) (instr.Run, int64) {
	l.to, l.legBegan = l.end, l.runner.Now()
	if len(l.cues) > 0 {
		l.to = l.cues[0].at
	}
	return instr.Run{}, int64((l.to - l.at).Abs())
}

func (l *leg) Move(_ *instr.Run, elapsed, length int64) {
	p := (*play)(l)
	p.show(p.along(time.Duration(min(elapsed, length-1))), false) // short of a cue that has not been called, or it would be lost
}
