package anim

import (
	"math"
	"time"
)

// This file keeps a switch of state from jumping. As a state begins, each channel gets an offset: the difference
// between what it showed and what the state begins with. The channel then shows its keys plus a share of that
// offset, and the share falls from all to nothing.

// An offset is added to a channel.
type offset struct {
	index  int // of the channel
	amount float64
}

// A fade is the way in which the share of an offset falls.
type fade uint8

const (
	overBlend  fade = iota // linearly, over the state's blend
	alongKeys              // as the keys go from their first value to their last
	byLoneKey              // by the time and the ease of the track's only key
	atOnce                 // the channel begins exactly as keyed
	whenUnseen             // all at the state's end, when the part is unseen
)

// fadeOf returns how a channel's offset falls. c is the state's curve of that channel, or nil if it has none.
func (s *state) fadeOf(ch *channel, c *curve) fade {
	switch {
	case ch.jumps:
		return atOnce
	case c == nil && ch.hides && s.leavesUnseen(ch.part):
		return whenUnseen
	case c == nil:
		return overBlend
	case c.cuts:
		return atOnce
	case c.first != c.last && !s.loops:
		return alongKeys
	case len(c.keys) == 1 && c.end() > 0:
		return byLoneKey
	}
	return overBlend
}

// leavesUnseen reports whether the state's keys end with an alpha or a scale of 0 for the part, or for an ancestor.
// A rest value of 0 does not count, since the part must fade to that.
func (s *state) leavesUnseen(part int) bool {
	if s.leftUnseen == nil {
		s.leftUnseen = make([]bool, len(s.model.parents))
		for _, c := range s.curves {
			if c.channel.hides && c.last == 0 && !s.loops {
				s.leftUnseen[c.channel.part] = true
			}
		}
		s.model.passDown(s.leftUnseen)
	}
	return s.leftUnseen[part]
}

// passDown sets the flag of each part that has an ancestor whose flag is set.
func (k *skeleton) passDown(flags []bool) {
	for _, i := range k.parentsFirst {
		if parent := k.parents[i]; parent != noPart && flags[parent] {
			flags[i] = true
		}
	}
}

// appendOffsets appends the offsets with which the state begins at time t of its keys. They lead from the values
// of from, which is w.pose or a layer beneath that. w.pose is what is shown, and so decides which parts are unseen.
// For a play there are offsets only for tracks that it keys, and that end where they begin.
func (s *state) appendOffsets(offsets []offset, w *workspace, from pose, t time.Duration, isPlay bool) []offset {
	m := s.model
	m.findUnseen(w.unseen, w.pose)
	s.show(w.start, t)
	for i, start := range w.start {
		amount := from[i] - start
		if amount == 0 {
			continue
		}
		ch, c := &m.channels[i], s.curveOf(i)
		how := s.fadeOf(ch, c)
		hidden := ch.part != noPart && w.unseen[ch.part] && (!ch.hides || w.pose[i] != 0)
		if how == atOnce || hidden || isPlay && (c == nil || c.travels) {
			continue
		}
		if ch.isAngle && how == overBlend {
			amount = shortWay(amount)
		}
		offsets = append(offsets, offset{i, amount})
	}
	return offsets
}

func shortWay(degrees float64) float64 { return math.Remainder(degrees, 360) }

// addOffsets adds what is left of the offsets, at the given time since the state began, to a pose that has its keys.
func (s *state) addOffsets(p pose, offsets []offset, since time.Duration) {
	if since < s.length {
		s.addShares(p, offsets, since)
	}
}

// addShares is addOffsets for a state that has not ended, or is just about to.
func (s *state) addShares(p pose, offsets []offset, since time.Duration) {
	for _, o := range offsets {
		ch, c := &s.model.channels[o.index], s.curveOf(o.index)
		var share float64
		switch s.fadeOf(ch, c) {
		case overBlend:
			share = shareLeft(since, s.blend)
		case alongKeys:
			share = min(max((p[o.index]-c.last)/(c.first-c.last), -1), 1)
		case byLoneKey:
			share = shareLeft(since, c.end())
			if ease := c.keys[0].Ease; ease != nil && share > 0 {
				share = 1 - ease(1-share)
			}
		case whenUnseen:
			share = 1
		}
		o.addShare(p, ch, share)
	}
}

// shareLeft falls linearly from 1 to 0 over the given length.
func shareLeft(since, length time.Duration) float64 {
	if since >= length {
		return 0
	}
	return 1 - float64(since)/float64(length)
}

func (o offset) addShare(p pose, ch *channel, share float64) {
	const roundingError = 1e-12
	v := p[o.index] + float64(o.amount*share)
	if math.Abs(v) < roundingError { // or a closed panel that is closed again would count as seen
		v = 0
	}
	p[o.index] = ch.clamp(v)
}

// offsetsOfNext returns the offsets with which the state's follow-on begins.
// They are the same for every animator, since no offset lasts to the end of a state.
func (s *state) offsetsOfNext() []offset {
	if s.handOver == nil {
		s.handOver = new([]offset)
		if !s.loops {
			w := s.model.borrow()
			s.show(w.pose, s.length)
			*s.handOver = s.next.appendOffsets(nil, w, w.pose, 0, false)
			w.giveBack()
		}
	}
	return *s.handOver
}

// A release is the offset of a channel that a play has given back. Its share falls linearly, on the group's clock.
type release struct {
	offset
	began, length time.Duration
	// held says that the share stays whole until the end. The part is fading out, and is unseen by then.
	// Otherwise a toast that had slid off the screen would slide back as it faded.
	held bool
}

// timeLeft is 0 or less once the release is over.
func (r release) timeLeft(now time.Duration) time.Duration { return r.length - (now - r.began) }

func (r release) shareAt(now time.Duration) float64 {
	if r.held && r.timeLeft(now) > 0 {
		return 1
	}
	return shareLeft(now-r.began, r.length)
}
