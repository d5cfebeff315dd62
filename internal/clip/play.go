package clip

import (
	"fmt"
	"sort"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A Mode is a way to play a clip.
type Mode uint8

// The modes, each named after the method of tween.Clip that gives it.
const (
	FromStart Mode = iota
	Forward
	Backward
	Blend
)

func (m Mode) String() string { return [...]string{"FromStart", "Forward", "Backward", "Blend"}[m] }

// Play returns the operation that plays the clip. Its number is the length of a Blend.
func (c *Clip) Play(mode Mode) instr.Op { return &order{c, mode} }

// An order begins a play each time it runs.
type order struct {
	clip *Clip
	mode Mode
}

func (*order) Kind() instr.Kind { return instr.KindLazy }

func (o *order) Describe(fade int64) string {
	receiver, argument := "Clip", ""
	if o.clip.name != "" {
		receiver = fmt.Sprintf("Clip(%q)", o.clip.name)
	}
	if o.mode == Blend {
		argument = time.Duration(fade).String()
	}
	return fmt.Sprintf("%s.%v(%s)", receiver, o.mode, argument)
}

// A play runs as one leg from each cue to the next, so that every cue has a timer of its own.
type play struct {
	order
	fade        time.Duration
	at, to, end time.Duration // where the leg under way begins and ends, and where the play does
	cues        []cue         // those still to come
	needsFrame  bool
	callCue     instr.Do
}

func (o *order) Build(fade int64) instr.Instruction {
	c := o.clip
	c.refresh()
	p := c.spare
	c.spare = nil
	if p == nil {
		p = new(play)
		p.callCue = p.callNextCue
	}
	*p = play{order: *o, fade: time.Duration(fade), end: c.length, cues: c.cues, callCue: p.callCue}
	switch o.mode {
	case Forward:
		p.at = c.now
		if c.now > 0 {
			p.cues = p.cues[cuesUpTo(p.cues, c.now)-c.owed:]
		}
	case Backward:
		p.at, p.end, p.cues = c.now, 0, nil
	default:
		p.end = max(p.end, p.fade)
		p.needsFrame = p.end == 0
	}
	c.takeOver(p)
	p.arrive(p.at)
	if o.mode != Backward {
		c.announce(c, 0)
	}
	return instr.New(p, fade)
}

func cuesUpTo(cues []cue, t time.Duration) int {
	return sort.Search(len(cues), func(i int) bool { return cues[i].at > t })
}

func (*play) Kind() instr.Kind { return instr.KindProgram }
func (p *play) Release()       { p.clip.spare = p }

func (p *play) Next() (instr.Instruction, bool) {
	switch {
	case len(p.cues) > 0 && p.cues[0].at == p.at:
		return instr.New(p.callCue, 0), true
	case p.at != p.end:
		p.to = p.end
		if len(p.cues) > 0 {
			p.to = p.cues[0].at
		}
		return instr.New((*leg)(p), 0), true
	case p.needsFrame:
		p.needsFrame = false
		return instr.Instruction{}, true
	}
	return instr.Instruction{}, false
}

func (p *play) callNextCue() {
	next := p.cues[0]
	p.cues = p.cues[1:]
	if p.clip.driver != p {
		return
	}
	p.clip.owed--
	if next.owner.driver == p {
		next.call()
	}
}

// arrive puts the playhead at the beginning or the end of a leg.
func (p *play) arrive(t time.Duration) {
	p.at = t
	p.write(t)
	if p.clip.driver == p {
		p.clip.owed = cuesUpTo(p.cues, t)
	}
}

func (p *play) write(t time.Duration) {
	weight := 1.0
	if t < p.fade {
		weight = float64(t) / float64(p.fade)
	}
	p.clip.write(p, t, weight)
}

// A leg is a play as the motion from at to to.
type leg play

func (*leg) Kind() instr.Kind { return instr.KindMotion }
func (l *leg) End(instr.Run)  { (*play)(l).arrive(l.to) }

func (l *leg) Begin(int64) (instr.Run, int64) { return instr.Run{}, int64((l.to - l.at).Abs()) }

func (l *leg) Move(_ *instr.Run, elapsed, length int64) {
	moved := time.Duration(min(elapsed, length-1)) // short of a cue that has not been called, or it would be lost
	if l.to < l.at {
		moved = -moved
	}
	(*play)(l).write(l.at + moved)
}
