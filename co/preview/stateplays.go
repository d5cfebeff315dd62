package preview

import (
	"maps"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/rig"
)

// statePlays learns when in a replay the animators' states play, as a pacer does for clips.
// A state has no task whose clock could be followed, so each animator is asked after each frame.
type statePlays struct {
	animators *animators
	byClip    map[string][]*pace   // in the order in which they began
	open      map[shownState]*pace // the plays that were under way after the last frame
	// hiddenBy has an entry for each clip that the game has played once, over a set state. It is that state's
	// name while no frame of such a play has shown any part, and then "".
	hiddenBy map[string]string
}

type shownState struct {
	animator rig.Animator
	state    string
	isPlay   bool
}

func followStates(as *animators) *statePlays {
	return &statePlays{animators: as, byClip: map[string][]*pace{}, hiddenBy: map[string]string{}}
}

func (sp *statePlays) afterFrame() {
	before := sp.open
	sp.open = map[shownState]*pace{}
	for _, o := range sp.animators.outlines {
		list := sp.animators.byRig[o.Name]
		for _, a := range list[max(len(list)-maxOtherPlaysAtOnce, 0):] { // the newest, since the game may be done with the others
			for _, showing := range a.Showing() {
				key := shownState{a, showing.State, showing.IsPlay}
				state := stateNamed(o, showing.State)
				if one := sp.follow(before[key], state, showing.At); one != nil {
					sp.open[key] = one
				}
				if showing.IsPlay {
					sp.noteIfHidden(a, state.Clip)
				}
			}
		}
	}
}

func (sp *statePlays) noteIfHidden(a rig.Animator, clipName string) {
	if by, known := sp.hiddenBy[clipName]; known && by == "" {
		return
	}
	places := a.Places([6]float64{1, 0, 0, 0, 1, 0}, nil)
	sp.hiddenBy[clipName] = ""
	if len(places) > 0 && !slices.ContainsFunc(places, func(p rig.Place) bool { return p.Seen }) {
		sp.hiddenBy[clipName] = a.Showing()[0].State
	}
}

// reportHidden tells of the plays that were never seen. Shown alone, such a state looks right, since no other is set beneath it.
func (sp *statePlays) reportHidden(n *notices) {
	for _, name := range slices.Sorted(maps.Keys(sp.hiddenBy)) {
		if by := sp.hiddenBy[name]; by != "" {
			n.addf("%q is never seen here. It is played once over %q, which hides every part, and a play changes only the tracks that it keys. "+
				"Key the alpha or the scale in it too.", name, by)
		}
	}
}

// follow adds this frame to a play, which may be nil, or begins another. It returns the play if that is still under way.
// A state begins and ends between frames. Those moments are placed as if its clock ran at the scene's speed.
func (sp *statePlays) follow(one *pace, state rig.State, at time.Duration) *pace {
	now := sp.animators.now()
	if one != nil {
		last := one.moments[len(one.moments)-1]
		if at >= last.progress && at < state.Length {
			one.add(moment{now, at})
			return one
		}
		if left := state.Length - last.progress; at >= state.Length || left <= now-last.scene {
			one.add(moment{min(last.scene+left, now), state.Length})
		}
	}
	if at < 0 || at >= state.Length || len(sp.byClip[state.Clip]) > maxOtherPlays {
		return nil
	}
	one = &pace{}
	if at < time.Second/rate && at <= now {
		one.add(moment{now - at, 0})
	}
	one.add(moment{now, at})
	sp.byClip[state.Clip] = append(sp.byClip[state.Clip], one)
	return one
}

func (sp *statePlays) describe() (replies []playsReply) {
	for _, name := range slices.Sorted(maps.Keys(sp.byClip)) {
		reply := playsReply{Clip: name, First: sp.byClip[name][0].describe()}
		for _, one := range sp.byClip[name][1:] {
			reply.Others = append(reply.Others, one.describe())
		}
		replies = append(replies, reply)
	}
	return replies
}

// describeSolo returns the one play of a state that is shown alone.
func (as *animators) describeSolo() []playsReply {
	state := as.soloState()
	return []playsReply{{Clip: state.Clip, First: paceReply{{0, 0}, {state.Length.Seconds() * rate, milliseconds(state.Length)}}}}
}
