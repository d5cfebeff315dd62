package progress

import (
	"math"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
)

// clipPath keeps a Clip's countdown from a Timer that a patch gives the same name.
const clipPath = "clip"

// PlayClip returns the play of the Clip step that c has just entered, going on from where the record has it.
//
// The position is all that the play needs. Its countdown only keeps its place among timers that are due with it.
func (c *Cursor) PlayClip() instr.Instruction {
	r, given := c.scope.record, c.scope.step.Step
	if r.Clip == nil {
		r.Clip = new(clip.Bookmark)
	}
	c.path = clipPath
	c.BeginCountdown(math.MaxInt64)
	var first *instr.Instruction
	if c.CountdownIsDue() { // its next cue would be called at once, so a timer with no time left takes the place of its leg
		timer := instr.New(Timer{}, 1)
		first = &timer
	}
	return dressedLike(given, r.Clip.Play(Bare(given), first))
}
