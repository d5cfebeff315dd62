package preview

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/hook"
)

// These limit the plays of a clip that are drawn beside its first. A crowd's plays would cost much, and show nothing.
const (
	maxOtherPlays       = 500
	maxOtherPlaysAtOnce = 16
)

// A pacer learns when in a replay each time of a clip is played, so that the page can draw its keys there.
//
// A clip's playhead runs with the clock of the task that plays it. A pause or a scale changes only while
// code runs, so reading that clock whenever a task is about to run, and after each frame, misses no bend.
type pacer struct {
	now       func() time.Duration // the scene's time
	running   strand               // the strand that ran last, which is the player of a play that begins
	byClip    map[string]*plays
	following []*pace // the plays that are under way
}

// plays are the plays of all the clips that have one name.
type plays struct {
	first    *pace                // the first play forward, in which the viewer edits the keys; or nil
	others   []*pace              // the rest, up to the limits
	latest   map[clip.Place]*pace // the last play at each place, which a new play there may continue
	forward  int                  // how many plays forward have begun that continue no other
	followed int                  // how many of the plays are under way
	nested   map[nestedReply]bool // the clips of the sheet that are nested in these clips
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

// follow is told of each clip of the sheet as it is built.
func (p *pacer) follow(name string, c *clip.Clip) {
	all := p.playsOf(name)
	c.EachNested(func(inner string, offset time.Duration) {
		if nested := (nestedReply{inner, milliseconds(offset)}); inner != "" {
			all.nested[nested] = true
		}
	})
	c.OnPlay(func(start clip.Start) { p.began(name, start) })
}

func (p *pacer) playsOf(name string) *plays {
	if p.byClip[name] == nil {
		p.byClip[name] = &plays{latest: map[clip.Place]*pace{}, nested: map[nestedReply]bool{}}
	}
	return p.byClip[name]
}

// began is told of each play of a named clip.
func (p *pacer) began(name string, start clip.Start) {
	all := p.playsOf(name)
	one := all.latest[start.Place]
	p.stopFollowing(func(other *pace) bool { return other == one })
	if one != nil && one.Start == start && one.isContinued() {
		one.cutAt(one.progress())
	} else {
		if one != nil && one.pausedAt != 0 {
			one.moments = one.checked // the lag was a stop, and not a pause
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

// add records a new play, and reports whether the limits left room for it.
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

// A playsReply is the plays of a clip as the page needs them. It has no First unless the clip is played forward.
type playsReply struct {
	Clip   string        `json:"clip"`
	First  paceReply     `json:"first"`
	Others []paceReply   `json:"others"`
	Nested []nestedReply `json:"nested"`
}

// A nestedReply is a clip inside another, and the milliseconds of that other at which it begins.
type nestedReply struct {
	Clip string  `json:"clip"`
	At   float64 `json:"at"`
}

func (p *pacer) describe() (replies []playsReply) {
	for _, name := range slices.Sorted(maps.Keys(p.byClip)) {
		all, reply := p.byClip[name], playsReply{Clip: name}
		if all.first != nil {
			reply.First = all.first.describe()
		}
		for _, one := range all.others {
			pairs := one.describe()
			if one.Outermost.Length() == 0 { // the play was followed for a frame only to learn its speed
				pairs = pairs[:1]
			}
			reply.Others = append(reply.Others, pairs)
		}
		reply.Nested = slices.SortedFunc(maps.Keys(all.nested), func(a, b nestedReply) int {
			return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Clip, b.Clip))
		})
		if reply.First != nil || reply.Others != nil || reply.Nested != nil {
			replies = append(replies, reply)
		}
	}
	return replies
}
