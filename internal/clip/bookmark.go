package clip

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A Position is how far a play has got, as a saved game has it.
type Position struct {
	At     time.Duration      `json:"at"`               // the play's own time, which a long Blend takes past the clip's end
	Owed   []string           `json:"owed,omitempty"`   // the cues at that time that have not been called
	From   map[string]float64 `json:"from,omitempty"`   // the values at which a fade that is under way began
	Silent bool               `json:"silent,omitempty"` // another play has taken over, so this one only waits out its time
	Lost   []int              `json:"lost,omitempty"`   // the nested clips that have been taken over, by their index among the members
	Taken  []string           `json:"taken,omitempty"`  // the tracks whose variables have passed to other motions
}

// A Bookmark keeps the position of one play. The zero value is that of a play that has not begun.
type Bookmark struct {
	play *play     // the play, while it runs
	kept *Position // its position, while it does not run
}

// NewBookmark returns a bookmark at p. It is fitted to the clip when the play begins, so any values will do.
func NewBookmark(p Position) *Bookmark { return &Bookmark{kept: &p} }

// IsPlay reports whether in is a play of a clip, with nothing around it.
func IsPlay(in instr.Instruction) bool {
	_, ok := in.Op().(*request)
	return ok
}

// Play returns the play in, which now goes on from the bookmark's position if it has one, and keeps that up to date.
// Once it has taken the clip, it waits for first, unless that is nil.
func (b *Bookmark) Play(in instr.Instruction, first *instr.Instruction) instr.Instruction {
	marked := *in.Op().(*request)
	marked.bookmark, marked.first = b, first
	return instr.New(&marked, in.N())
}

// Position returns where the play is at this very instant, or where it was stopped. It is false until the play has begun.
func (b *Bookmark) Position() (Position, bool) {
	switch {
	case b.play != nil:
		return b.play.position(), true
	case b.kept != nil:
		return *b.kept, true
	}
	return Position{}, false
}

// LeftOut has, for each clip, the rank of the play that a load took its playhead from. A later play has a higher rank.
// A load comes to the plays branch by branch, which need not be the order in which they began.
type LeftOut map[*Clip]uint64

// Add puts the playhead where the play in would end, and writes no track.
// It leaves a clip alone that is playing, or whose playhead is from a later play.
func (ranks LeftOut) Add(in instr.Instruction, rank uint64) {
	r := in.Op().(*request)
	c := r.clip
	isLater := func(c *Clip) bool { return c.isPlayed() || ranks[c] > rank }
	if isLater(c) {
		return
	}
	c.prepareToLoad()
	way := r.course(time.Duration(in.N()))
	for _, m := range c.layout.members {
		if !isLater(m.clip) {
			ranks[m.clip] = rank
			c.takeMember(m, nil)
		}
	}
	c.movePlayhead(way.end, !way.backward)
}

// The methods that a play calls take a nil bookmark.

func (b *Bookmark) resumeFrom() *Position {
	if b == nil {
		return nil
	}
	return b.kept
}

func (b *Bookmark) follow(p *play) {
	if b != nil {
		b.play = p
	}
}

func (b *Bookmark) freeze(p *play) {
	if b != nil && b.play == p {
		position := p.position()
		b.play, b.kept = nil, &position
	}
}

func (p *play) position() Position {
	at := Position{At: p.at, Silent: !p.hasPlayhead()}
	if p.at != p.to { // counted back from the deadline, so that a timer that ties with the leg still does after a load
		at.At = p.along((p.to - p.at).Abs() - p.runner.Left())
	}
	if at.Silent {
		return at
	}
	for i, m := range p.clip.layout.members {
		if m.clip.writer != p {
			at.Lost = append(at.Lost, i)
		}
	}
	for _, owed := range p.cues[:cuesUpTo(p.cues, at.At)] {
		if !p.leavesOut(owed) {
			at.Owed = append(at.Owed, owed.row.Name)
		}
	}
	for _, pt := range p.layout.parts {
		if pt.clip.writer == p && p.holder.Claims[pt.variable].IsLost() {
			at.Taken = append(at.Taken, pt.savedName())
		}
	}
	if at.At < p.fade.length {
		at.From = map[string]float64{}
		for i, pt := range p.clip.layout.parts {
			if v := pt.target.Unpack(p.fade.parts[i].from); !math.IsNaN(v) && !math.IsInf(v, 0) {
				at.From[pt.savedName()] = v
			}
		}
	}
	return at
}

// savedName tells apart the tracks of one name in nested clips. After a patch that moves it, a track fades from where it is.
func (pt *part) savedName() string { return fmt.Sprint(pt.argument, " ", pt.name) }

// hasLost reports whether the play had lost the i-th member of its clip. It takes a nil position.
func (saved *Position) hasLost(member int) bool {
	if saved == nil || member == 0 {
		return false
	}
	_, lost := slices.BinarySearch(saved.Lost, member)
	return lost
}

// lostVariables returns the indexes of the variables that the play no longer wrote. It takes a nil position.
func (saved *Position) lostVariables(l *layout) map[int]bool {
	if saved == nil {
		return nil
	}
	lostClips, taken, lost := map[*Clip]bool{}, map[string]bool{}, map[int]bool{}
	for i, m := range l.members {
		lostClips[m.clip] = saved.hasLost(i)
	}
	for _, name := range saved.Taken {
		taken[name] = true
	}
	for i, v := range l.variables {
		lost[i] = !slices.ContainsFunc(v.parts, func(part int) bool {
			return !lostClips[l.parts[part].clip] && !taken[l.parts[part].savedName()]
		})
	}
	return lost
}

// resume moves the start of a new play's course to a saved position.
func (p *play) resume(saved Position) {
	c := p.clip
	switch cues := c.layout.cues; {
	case p.mode == Forward: // this and Backward began wherever the playhead was
		p.start, p.cues = 0, cues
	case p.mode == Backward:
		p.start = c.length
	case p.mode == Section && !p.backward && saved.At == p.start: // it may have taken over the cues at its start
		p.cues = cues[:cuesUpTo(cues, p.end)]
	}
	p.start = min(max(saved.At, min(p.start, p.end)), max(p.start, p.end))
	p.cues, p.omitsFrom = cuesLeft(p.cues, saved), false
	for i := range p.fade.parts {
		pt := &c.layout.parts[i]
		if v, ok := saved.From[pt.savedName()]; ok {
			p.fade.parts[i].from = pt.target.Pack(v)
		}
	}
}

// cuesLeft returns the cues after the saved time, behind those at that time that were owed.
func cuesLeft(cues []cue, saved Position) []cue {
	passed := cuesUpTo(cues, saved.At)
	owed := map[string]int{}
	for _, name := range saved.Owed {
		owed[name]++
	}
	var left []cue
	for i := passed - 1; i >= 0 && cues[i].at == saved.At; i-- {
		if name := cues[i].row.Name; owed[name] > 0 {
			owed[name]--
			left = append(left, cues[i])
		}
	}
	slices.Reverse(left)
	return append(left, cues[passed:]...)
}
