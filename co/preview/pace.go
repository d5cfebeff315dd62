package preview

import (
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/hook"
)

// This file learns when in the scene each time of a clip is played, so that the page can draw its keys there.
//
// A clip's playhead runs with the clock of the task that plays it. A pause or a scale changes only while
// code runs, so reading that clock whenever a task is about to run, and after each frame, misses no bend.

// clockSlack is how far two readings may differ and count as one, since each is rounded to a nanosecond.
const clockSlack = time.Microsecond

// A moment pairs a time in the scene with the playhead of a clip then.
type moment struct{ scene, clip time.Duration }

// A pace follows the first play of a clip, and those that go on from where that one stopped.
type pace struct {
	outermost *clip.Clip    // the clip that was played, which may have this one nested in it
	offset    time.Duration // of this clip in outermost
	moments   []moment      // of outermost, which moves evenly from each to the next

	player  strand        // nil unless a play is being followed
	zero    time.Duration // the player's clock when the playhead was, or would have been, at 0
	checked []moment      // as of the last frame at which the play still drove the clip
	// pausedAt is set while the playhead lags. A pause leaves it as of the frame before, so a lag ends nothing until the clock moves on.
	pausedAt time.Duration
}

// A pacer follows the clips of one replay.
type pacer struct {
	now       func() time.Duration
	running   strand
	byClip    map[string]*pace
	plays     map[string]int // how often each clip has begun anew
	following []*pace
}

func followClips(r *replay) *pacer {
	p := &pacer{now: r.player.Now, byClip: map[string]*pace{}, plays: map[string]int{}}
	hook.Of(r.player).Observe(hook.Switched|hook.Ended, p.see)
	return p
}

func (p *pacer) see(e event) {
	p.readClocks()
	if e.Kind == hook.Switched {
		p.running = e.Strand
		return
	}
	p.stopFollowing(func(one *pace) bool { return one.player == e.Strand })
}

// began is told of each forward play of a named clip.
func (p *pacer) began(name string, outermost *clip.Clip, offset time.Duration) {
	one := p.byClip[name]
	switch {
	case one == nil:
		one = &pace{outermost: outermost, offset: offset}
		p.byClip[name], p.plays[name] = one, 1
	case one.outermost == outermost && one.isContinuedAt(outermost.Now()):
		one.cutAt(outermost.Now())
	default:
		p.plays[name]++
		return
	}
	p.stopFollowing(func(other *pace) bool { return other == one })
	one.add(moment{p.now(), outermost.Now()})
	one.checked, one.pausedAt = slices.Clone(one.moments), 0
	if p.running != nil {
		one.player, one.zero = p.running, p.running.Now()-outermost.Now()
		p.following = append(p.following, one)
	}
}

// isContinuedAt reports whether a play from the given time takes up where the last one that was followed left off.
func (one *pace) isContinuedAt(from time.Duration) bool {
	return from > one.moments[0].clip && from < one.outermost.Length() && from >= one.checked[len(one.checked)-1].clip-clockSlack
}

func (p *pacer) readClocks() {
	p.stopFollowing(func(one *pace) bool {
		now := moment{p.now(), one.player.Now() - one.zero}
		if now.clip < one.moments[len(one.moments)-1].clip { // the task has gone on to a step with another clock
			return true
		}
		one.add(now)
		return now.clip >= one.outermost.Length() && now.clip > one.moments[0].clip
	})
}

// afterFrame lets go of each play that has stopped short, or has been taken over.
func (p *pacer) afterFrame() {
	p.readClocks()
	p.stopFollowing(func(one *pace) bool {
		playhead, expected := one.outermost.Now(), one.moments[len(one.moments)-1].clip
		switch {
		case (expected - playhead).Abs() <= clockSlack:
			one.checked, one.pausedAt = append(one.checked[:0], one.moments...), 0
		case playhead < expected && (one.pausedAt == 0 || one.pausedAt == expected):
			one.pausedAt = expected
		default:
			one.cutAt(playhead)
			return true
		}
		return false
	})
}

// cutAt drops the moments that come after the playhead has stopped.
func (one *pace) cutAt(playhead time.Duration) {
	last := one.checked[len(one.checked)-1]
	i := slices.IndexFunc(one.moments, func(m moment) bool { return m.clip >= playhead-clockSlack })
	if playhead <= last.clip || i <= 0 {
		one.moments = slices.Clone(one.checked)
		return
	}
	a, b := one.moments[i-1], one.moments[i]
	part := float64(playhead-a.clip) / float64(b.clip-a.clip)
	one.moments = append(one.moments[:i], moment{a.scene + time.Duration(part*float64(b.scene-a.scene)), playhead})
}

func (p *pacer) stopFollowing(isOver func(*pace) bool) {
	p.following = slices.DeleteFunc(p.following, isOver)
}

// add keeps only the moments at which the speed changes.
func (one *pace) add(m moment) {
	n := len(one.moments)
	if n > 0 && m == one.moments[n-1] {
		return
	}
	if n > 1 && m.scene > one.moments[n-2].scene {
		a, b := one.moments[n-2], one.moments[n-1]
		onTheLine := float64(a.clip) + float64(m.clip-a.clip)*float64(b.scene-a.scene)/float64(m.scene-a.scene)
		if math.Abs(onTheLine-float64(b.clip)) < 10 { // nanoseconds
			one.moments = one.moments[:n-1]
		}
	}
	one.moments = append(one.moments, m)
}

// describe returns pairs of a frame and the milliseconds of the named clip then. It has none if the clip is not played.
func (p *pacer) describe(name string) [][2]float64 {
	pairs := [][2]float64{}
	if one := p.byClip[name]; one != nil {
		for _, m := range one.moments {
			pairs = append(pairs, [2]float64{m.scene.Seconds() * rate, milliseconds(m.clip - one.offset)})
		}
	}
	return pairs
}
