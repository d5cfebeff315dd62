package clip

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A play runs as one leg from each cue to the next, so that every cue has a timer of its own.
type play struct {
	order
	course                  // its cues are those still to come
	runner    instr.Runner  // nil unless it is running
	at, to    time.Duration // where the leg under way begins and ends; equal between legs
	legBegan  time.Duration // on the runner's clock
	shown     time.Duration // the time for which the tracks were last written
	fade      fade
	tookFrame bool
	callCue   instr.Do
}

func (o *order) Build(n int64) instr.Instruction {
	c, fade := o.clip, time.Duration(n)
	resumed := o.bookmark.resumeFrom()
	if resumed != nil && resumed.Silent {
		return o.bookmark.waitOut(o, fade)
	}
	c.catchUp()
	if resumed == nil {
		c.prepare()
	} else {
		c.prepareToLoad()
	}
	p := c.spare
	c.spare = nil
	if p == nil {
		p = new(play)
		p.callCue = p.callNextCue
	}
	*p = play{order: *o, course: o.course(fade), fade: p.fade, callCue: p.callCue}
	p.fade.begin(c.layout, fade)
	if resumed == nil {
		c.takeOver(p)
	} else {
		p.takeBack(*resumed)
		p.resume(*resumed)
	}
	o.bookmark.follow(p)
	p.arrive(p.start, true)
	c.announce(p.backward)
	return instr.New(p, n)
}

func (*play) Kind() instr.Kind       { return instr.KindProgram }
func (p *play) RunOn(r instr.Runner) { p.runner = r }

func (p *play) Release() {
	p.bookmark.freeze(p)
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

func (p *play) drives() bool { return p.clip.driver == p }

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
	if !p.drives() {
		return
	}
	p.clip.owed--
	if next.owner.driver == p {
		next.row.Call()
	}
}

// arrive puts the playhead at the beginning or the end of a leg.
func (p *play) arrive(t time.Duration, everyTrack bool) {
	p.at, p.to = t, t
	p.show(t, everyTrack)
}

// show puts the playhead at t and writes the tracks, if p still drives the clip.
func (p *play) show(t time.Duration, everyTrack bool) {
	was := p.shown
	p.shown = t
	if !p.drives() {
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

// A leg is a play as the motion from at to to.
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
