package clip

import (
	"fmt"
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
	Section
)

func (m Mode) String() string {
	return [...]string{"FromStart", "Forward", "Backward", "Blend", "Section"}[m]
}

// Play returns the operation that plays the clip, in any mode but Section. Its number is the length of a Blend.
func (c *Clip) Play(mode Mode) instr.Op { return &request{clip: c, mode: mode} }

// A request begins a play each time it runs.
type request struct {
	clip     *Clip
	mode     Mode
	section  *section
	bookmark *Bookmark          // nil unless the play is a step of a save
	first    *instr.Instruction // what it waits for once it has taken the clip, before it calls a cue or moves; or nil
}

func (*request) Kind() instr.Kind { return instr.KindLazy }

func (r *request) Describe(fade int64) string {
	receiver, arguments := "Clip", ""
	if r.clip.name != "" {
		receiver = fmt.Sprintf("Clip(%q)", r.clip.name)
	}
	switch r.mode {
	case Blend:
		arguments = time.Duration(fade).String()
	case Section:
		arguments = fmt.Sprintf("%q, %q", r.section.from, r.section.to)
	}
	return fmt.Sprintf("%s.%v(%s)", receiver, r.mode, arguments)
}

// A course is where a play begins and ends, and what it calls on the way.
type course struct {
	start, end time.Duration
	backward   bool
	omitsFrom  bool  // the cues begin with all those at the start of a section, whose own cue is not to be called
	cues       []cue // the cues that it calls
}

// course returns the way that a new play would take. The clip must be prepared.
func (r *request) course(fade time.Duration) course {
	c := r.clip
	cues := c.layout.cues
	switch r.mode {
	case Forward:
		if c.now > 0 {
			cues = cues[cuesUpTo(cues, c.now)-c.owed:]
		}
		return course{start: c.now, end: c.length, cues: cues}
	case Backward:
		return course{start: c.now, backward: true}
	case Section:
		return r.section.course(c)
	}
	return course{end: max(c.length, fade), cues: cues}
}
