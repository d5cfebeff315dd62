package progress

import (
	"cmp"
	"math"
	"slices"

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
		c.scope.run.plays++
		r.Clip, r.Played = new(clip.Bookmark), c.scope.run.plays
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

// LeaveOutClip moves the playhead for the Clip step that c has just reached, which had ended.
func (c *Cursor) LeaveOutClip() { c.scope.run.leftOutClips.Add(Bare(c.held.Step), c.last.Played) }

// clipsInOrder returns the records of the Clip steps, in the order in which their last plays began.
func (r *Record) clipsInOrder() []*Record {
	clips := slices.DeleteFunc(r.appendAll(nil), func(r *Record) bool { return r.Played == 0 })
	slices.SortFunc(clips, func(a, b *Record) int { return cmp.Compare(a.Played, b.Played) })
	return clips
}

// lastPlay returns the highest Played at or below r.
func (r *Record) lastPlay() (last uint64) {
	for _, inner := range r.appendAll(nil) {
		last = max(last, inner.Played)
	}
	return last
}
