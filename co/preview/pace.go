package preview

import (
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clip"
)

// clockTolerance is how far two readings of a clock may differ and count as one, since each is rounded to a nanosecond.
const clockTolerance = time.Microsecond

// A moment pairs a time in the scene with the progress of a play then.
type moment struct{ scene, progress time.Duration }

// A pace records when one play of a clip reaches each of the clip's times. A later play that
// goes on from where this one stopped, as the next section does, is recorded in the same pace.
type pace struct {
	clip.Start
	name    string   // the clip's name in the sheet
	moments []moment // the play moves at an even speed from each of these to the next

	player  strand        // the strand that plays the clip, or nil if none had run when the play began
	zero    time.Duration // the player's clock when the progress was, or would have been, 0
	checked []moment      // the moments as of the last frame at which the clip's playhead agreed with them

	// pausedAt is the expected progress while the playhead lags behind it, and otherwise 0. A pause leaves the playhead
	// as of the frame before. So a lag shows that the play has stopped only once the player's clock moves on.
	pausedAt time.Duration
}

// directed turns a playhead into a progress, or back. A progress only grows, so going backward it is negative.
func (p *pace) directed(t time.Duration) time.Duration {
	if p.Backward {
		return -t
	}
	return t
}

func (p *pace) progress() time.Duration { return p.directed(p.Outermost.Now()) }

// goal is the progress past which no play can go.
func (p *pace) goal() time.Duration { return max(p.directed(p.Outermost.Length()), 0) }

// isContinued reports whether a play that begins now takes up where this one left off.
func (p *pace) isContinued() bool {
	from := p.progress()
	return from > p.moments[0].progress && from < p.goal() && from >= p.checked[len(p.checked)-1].progress-clockTolerance
}

// begin notes a play that begins now. The player is nil if no task has run yet.
func (p *pace) begin(now time.Duration, player strand) {
	p.add(moment{now, p.progress()})
	p.checked, p.pausedAt, p.player = slices.Clone(p.moments), 0, player
	if player != nil {
		p.zero = player.Now() - p.progress()
	}
}

// readClock adds a moment for how far the player's clock has brought the play.
// A play of no length is followed until that clock moves, which gives the speed for its first keys.
func (p *pace) readClock(now time.Duration) (isOver bool) {
	progress := p.player.Now() - p.zero
	if progress < p.moments[len(p.moments)-1].progress { // the task has gone on to a step with another clock
		return true
	}
	p.add(moment{now, progress})
	return progress >= p.goal() && progress > p.moments[0].progress
}

// check compares the last moment with the clip's playhead, to find a play that has stopped short or has been taken over.
func (p *pace) check() (isOver bool) {
	actual, expected := p.progress(), p.moments[len(p.moments)-1].progress
	switch {
	case (expected - actual).Abs() <= clockTolerance:
		p.checked, p.pausedAt = append(p.checked[:0], p.moments...), 0
	case actual < expected && (p.pausedAt == 0 || p.pausedAt == expected):
		p.pausedAt = expected
	default:
		p.cutAt(actual)
		return true
	}
	return false
}

// cutAt drops the moments that come after the play has stopped.
func (p *pace) cutAt(progress time.Duration) {
	last := p.checked[len(p.checked)-1]
	i := slices.IndexFunc(p.moments, func(m moment) bool { return m.progress >= progress-clockTolerance })
	if progress <= last.progress || i <= 0 {
		p.moments = slices.Clone(p.checked)
		return
	}
	a, b := p.moments[i-1], p.moments[i]
	part := float64(progress-a.progress) / float64(b.progress-a.progress)
	p.moments = append(p.moments[:i], moment{a.scene + time.Duration(part*float64(b.scene-a.scene)), progress})
}

// add appends a moment. It drops the moment before if the speed does not change there.
func (p *pace) add(m moment) {
	n := len(p.moments)
	if n > 0 && m == p.moments[n-1] {
		return
	}
	if n > 1 && m.scene > p.moments[n-2].scene {
		a, b := p.moments[n-2], p.moments[n-1]
		onTheLine := float64(a.progress) + float64(m.progress-a.progress)*float64(b.scene-a.scene)/float64(m.scene-a.scene)
		if math.Abs(onTheLine-float64(b.progress)) < 10 { // nanoseconds
			p.moments = p.moments[:n-1]
		}
	}
	p.moments = append(p.moments, m)
}

// A paceReply is a pace as the page needs it. Each pair is a frame of the scene, and the clip's milliseconds at that frame.
type paceReply [][2]float64

func (p *pace) describe() (pairs paceReply) {
	for _, m := range p.moments {
		pairs = append(pairs, [2]float64{m.scene.Seconds() * rate, milliseconds(p.directed(m.progress) - p.Offset)})
	}
	return pairs
}
