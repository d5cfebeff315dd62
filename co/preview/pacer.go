package preview

import (
	"maps"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/hook"
)

// The other plays of a clip are left off the timeline past these, since a crowd's would cost much and show nothing.
const (
	maxOtherPlays       = 500
	maxOtherPlaysAtOnce = 16
)

// A pacer learns when in a replay each time of a clip is played, so that the page can draw its keys there.
//
// A clip's playhead runs with the clock of the task that plays it. A pause or a scale changes only while
// code runs, so reading that clock whenever a task is about to run, and after each frame, misses no bend.
type pacer struct {
	now       func() time.Duration
	running   strand
	byClip    map[string]*plays
	following []*pace
}

// plays are those of all the clips of one name.
type plays struct {
	first    *pace // the first that goes forward, whose keys the viewer edits; or nil
	others   []*pace
	latest   map[clip.Place]*pace
	forward  int // how often one has begun anew
	followed int
}

func followClips(r *replay) *pacer {
	p := &pacer{now: r.player.Now, byClip: map[string]*plays{}}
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

// began is told of each play of a named clip.
func (p *pacer) began(name string, start clip.Start) {
	all := p.byClip[name]
	if all == nil {
		all = &plays{latest: map[clip.Place]*pace{}}
		p.byClip[name] = all
	}
	one := all.latest[start.Place]
	p.stopFollowing(func(other *pace) bool { return other == one })
	if one != nil && one.Start == start && one.isContinued() {
		one.cutAt(one.progress())
	} else {
		if one != nil && one.pausedAt != 0 {
			one.moments = one.checked // it may have been stopped, and not paused
		}
		one = &pace{Start: start, name: name}
		if !all.add(one) {
			return
		}
	}
	one.begin(p.now(), p.running)
	if p.running != nil {
		all.followed++
		p.following = append(p.following, one)
	}
}

// add reports whether there was room.
func (all *plays) add(one *pace) bool {
	if !one.Backward {
		all.forward++
	}
	switch {
	case all.first == nil && !one.Backward:
		all.first = one
	case len(all.others) < maxOtherPlays && all.followed <= maxOtherPlaysAtOnce:
		all.others = append(all.others, one)
	default:
		delete(all.latest, one.Place)
		return false
	}
	all.latest[one.Place] = one
	return true
}

func (p *pacer) readClocks() {
	p.stopFollowing(func(one *pace) bool { return one.readClock(p.now()) })
}

func (p *pacer) afterFrame() {
	p.readClocks()
	p.stopFollowing((*pace).check)
}

func (p *pacer) stopFollowing(isOver func(*pace) bool) {
	p.following = slices.DeleteFunc(p.following, func(one *pace) bool {
		if !isOver(one) {
			return false
		}
		p.byClip[one.name].followed--
		return true
	})
}

// timesPlayed counts the plays of the named clip that go forward, and do not go on from another.
func (p *pacer) timesPlayed(name string) int {
	if all := p.byClip[name]; all != nil {
		return all.forward
	}
	return 0
}

// A playsReply has no First if the clip is only played backward.
type playsReply struct {
	Clip   string      `json:"clip"`
	First  paceReply   `json:"first"`
	Others []paceReply `json:"others"`
}

func (p *pacer) describe() (replies []playsReply) {
	for _, name := range slices.Sorted(maps.Keys(p.byClip)) {
		all, reply := p.byClip[name], playsReply{Clip: name}
		if all.first != nil {
			reply.First = all.first.describe()
		}
		for _, one := range all.others {
			reply.Others = append(reply.Others, one.describe())
		}
		replies = append(replies, reply)
	}
	return replies
}
