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
	play := r.Clip.Play(Bare(given))
	c.path = clipPath
	c.BeginCountdown(math.MaxInt64)
	if c.CountdownIsDue() { // its next cue would be called at once, so a timer with no time left takes its place
		steps := []instr.Instruction{instr.New(Timer{}, 1), play}
		play = instr.New(&instr.Sequence{Steps: steps}, int64(len(steps)))
	}
	return dressedLike(given, play)
}
