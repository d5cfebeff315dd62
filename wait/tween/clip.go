package tween

import (
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/wait"
)

// A Clip is an animation made of keyframes. What it shows depends on its playhead alone, so it can be played forward,
// played back from wherever it has got to, and scrubbed. Make one with [NewClip], or with a tune.Sheet so that an
// artist can edit its keys.
//
// A play or a Seek takes the playhead: an earlier play writes and calls nothing more, but still ends at its own deadline.
// The earlier play is first brought to that very instant, so you may begin a new one in every frame, from anywhere.
// A play also owns the variables of its tracks, as a tween does: see the package's comment on interruption.
//
// No edit of a clip can make a loop of one task run away: a play of under a millisecond
// waits a frame if its task has ended 16 such plays, of any clips, in the last millisecond.
//
// A clip holds its playhead and points to what it moves, so make one for each object.
type Clip clip.Clip

// NewClip returns a clip of the tracks, with its playhead at 0. It writes nothing until it is played or sought.
func NewClip(tracks ...Track) *Clip { return (*Clip)(clip.New("tween.NewClip", "", nil, tracks)) }

func (c *Clip) inside(call string) *clip.Clip {
	if c == nil {
		panic("tween." + call + ": the clip is nil: make one with tween.NewClip")
	}
	return (*clip.Clip)(c)
}

// FromStart plays the whole clip. If that has no length it takes a frame.
func (c *Clip) FromStart() wait.Instruction { return c.play(clip.FromStart, 0) }

// Forward plays from the playhead to the end.
func (c *Clip) Forward() wait.Instruction { return c.play(clip.Forward, 0) }

// Backward plays from the playhead back to 0, so a menu that is half open closes the way it came.
func (c *Clip) Backward() wait.Instruction { return c.play(clip.Backward, 0) }

// Blend is [Clip.FromStart], with each track fading in over d from the value that it has. It lasts at least d.
// A track that only jumps, as a sprite's does with [Hold], is not faded. [AngleKeys] fade the short way round.
func (c *Clip) Blend(d time.Duration) wait.Instruction { return c.play(clip.Blend, d) }

// Section seeks to the first time of the cue track from, and plays to that of to: backward, if the code has to earlier.
// As from, "" is the start, and as to, the end.
//
// Going forward it calls the cues up to and including to. Of those at its start, it calls all if from is "". Otherwise it
// calls those other than from, unless a play or a Seek has left the playhead there. So sections that follow one another, or
// loop, call each cue once. If an edit reverses the two, the section is empty, and stays at the later.
// A cue that the artist has deleted is not called, and stands where the code has it, within the clip's length.
//
// It panics if the clip's own code has no time for a name. The cues of nested clips do not count.
func (c *Clip) Section(from, to string) wait.Instruction {
	return instruction(c.inside("Clip.Section").Section(from, to), 0)
}

func (c *Clip) play(mode clip.Mode, fade time.Duration) wait.Instruction {
	return instruction(c.inside("Clip").Play(mode), fade)
}

// Seek puts the playhead at t, or at the nearer end if t is outside the clip, and writes every track.
func (c *Clip) Seek(t time.Duration) { c.inside("Clip.Seek").Seek(t) }

// Now returns the playhead.
func (c *Clip) Now() time.Duration { return c.inside("Clip.Now").Now() }

// Length returns the time of the last key or cue, the end of the last nested clip, or its [Lasts], whichever is latest.
func (c *Clip) Length() time.Duration { return c.inside("Clip.Length").Length() }
