package progress

import (
	"cmp"
	"math"
	"slices"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
)

// clipKey is the key of a Clip's countdown. It differs from a Timer's, in case a patch gives a Timer the Clip's name.
const clipKey = "clip"

// A clipTimer is what a loaded Clip first waits on, if it was saved at the very instant of a cue.
type clipTimer struct{ Timer }

// PlayClip returns the play of the Clip step that c has just entered, going on from where the record has it.
//
// The saved position tells the play all that it needs. The countdown only keeps the play's place among timers that
// fall due together with its next cue.
func (c *Cursor) PlayClip() instr.Instruction {
	r, given := c.scope.record, c.scope.step.Step
	if r.Clip == nil {
		c.scope.run.plays++
		r.Clip, r.Played = new(clip.Bookmark), c.scope.run.plays
	}
	c.beginCountdownAt(clipKey, math.MaxInt64)
	var first *instr.Instruction
	if c.CountdownIsDue() {
		// The play would call its next cue at once, ahead of timers that were due before it.
		// So it first waits on a timer with no time left, which has the cue's place among them.
		timer := instr.New(clipTimer{}, 1)
		first = &timer
	}
	return replaceInner(given, r.Clip.Play(Unwrap(given), first))
}

// LeaveOutClip moves the playhead for the Clip step that c has just reached, which had ended.
func (c *Cursor) LeaveOutClip() {
	c.scope.run.leftOutClips.Add(Unwrap(c.lastStep.Step), c.lastRecord.Played)
}

// clipsByLastPlay returns the records of the Clip steps, sorted by when their last plays began.
func (r *Record) clipsByLastPlay() []*Record {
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
