package anim

import (
	"math"
	"time"
)

// A blend takes a shortcut where it counts on a part being unseen: an offset is dropped all at once as a state or a held
// release ends, and a follow-on begins exactly as keyed. But a play may be showing the part by then. So while anything
// lies over the set state, the animator looks at each of those instants, and turns a jump that would be seen into a release.

// nextShortcut returns the group's time at which the next shortcut could be seen, or never.
func (a *animator) nextShortcut(now time.Duration) time.Duration {
	if !a.hasLayers(now) {
		return never
	}
	at := a.route.spotAt(a.position(now))
	left := at.left
	if at.at < at.state.length {
		left = min(left, at.state.length-at.at)
	}
	for _, r := range a.extra.releases {
		if untilOver := r.timeLeft(now); untilOver > 0 {
			left = min(left, untilOver)
		}
	}
	return later(now, left)
}

// hideShortcuts is called at the time that nextShortcut gave.
func (a *animator) hideShortcuts() {
	x := a.extra
	x.shortcutAt = never
	for _, r := range a.seenShortcuts(a.group.Now()) {
		x.releases = append(x.releases, r)
		a.keeper.keepAwake(r.length)
	}
	a.schedule()
}

// seenShortcuts returns the releases that make up for what the parts that are seen would jump by at this instant.
func (a *animator) seenShortcuts(now time.Duration) (releases []release) {
	const roundingError = 1e-9
	m := a.model
	w := m.borrow()
	before, after := w.beneath, w.pose
	a.showBeforeShortcuts(before, now)
	a.showAll(after, now)
	unseenBefore, unseenAfter := w.unseen, w.unseenLater
	m.findUnseen(unseenBefore, before)
	m.findUnseen(unseenAfter, after)
	at := a.route.spotAt(a.position(now))
	for i := range len(m.parents) * channelsPerPart {
		ch, amount := &m.channels[i], before[i]-after[i]
		if ch.isAngle {
			amount = shortWay(amount)
		}
		if math.Abs(amount) < roundingError || at.at == 0 && at.state.fadeOf(ch, at.state.curveOf(i)) == atOnce {
			continue
		}
		if popsIn := ch.hides && before[i] == 0 && !unseenAfter[ch.part]; popsIn || !unseenBefore[ch.part] {
			releases = append(releases, release{offset: offset{i, amount}, began: now, length: at.state.blend})
		}
	}
	w.giveBack()
	return releases
}

// showBeforeShortcuts is showAll, but a state or a held release that ends at this instant has not let go yet.
func (a *animator) showBeforeShortcuts(p pose, now time.Duration) {
	if was := a.route.spotAt(a.position(now) - 1); was.state.loops { // if its next turn begins with a jump, that is keyed
		a.showSetState(p, now)
	} else {
		was.state.show(p, was.at+1)
		if offsets, since := a.offsetsAt(was, now-1); since < was.state.length {
			was.state.addShares(p, offsets, since+1)
		}
	}
	for _, r := range a.extra.releases {
		share := r.shareAt(now)
		if r.held {
			share = r.shareAt(now - 1)
		}
		r.addShare(p, &a.model.channels[r.index], share)
	}
	a.addPlays(p)
}
