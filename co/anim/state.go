package anim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
)

const (
	defaultBlend = 100 * time.Millisecond
	// longest is about 36 years. Later keys count as being there, so that sums of a few times cannot overflow.
	longest = time.Duration(1 << 60)
	never   = time.Duration(math.MaxInt64)
)

// later adds two times that are not negative, and stops at never.
func later(t, d time.Duration) time.Duration { return t + min(d, never-t) }

// A state is a State with the sheet's values in place of its defaults.
type state struct {
	model         *model
	name          string
	curves        []curve // by channel
	cues          []cue   // by time, and then in the rig's order
	glides        bool    // it keys a channel that does not jump
	length, blend time.Duration
	then          string
	loops         bool   // then is its own name
	next          *state // the state that then names, or nil
	once          *state // what Play runs: the state itself, unless it loops

	// These are worked out when they are first needed.
	route      *route
	stills     []still
	handOver   *[]offset // how the next state begins
	leftUnseen []bool    // for each part: see leavesUnseen
}

// A cue is one key of a cue track.
type cue struct {
	at    time.Duration
	index int // of the rig's Cues
}

func cuesUpTo(cues []cue, t time.Duration) int {
	n, _ := slices.BinarySearchFunc(cues, t, func(c cue, t time.Duration) int { return cmp.Or(cmp.Compare(c.at, t), -1) })
	return n
}

func (m *model) addState(code State) {
	then := code.Then
	if code.Loop {
		then = code.Name
	}
	if saved, ok := m.read(sheet.Reading{Name: m.sheetName(sheet.Then, code.Name), Then: then}); ok {
		then = saved.Then
	}
	s := m.newState(code, then, m.announce)
	if s.once = s; s.loops {
		s.once = m.newState(code, "", func(sheet.Reading) {})
	}
	m.all, m.byName[s.name] = append(m.all, s), s
}

// newState gives each value that it reads to announce.
func (m *model) newState(code State, then string, announce func(sheet.Reading)) *state {
	s := &state{model: m, name: code.Name, then: then, loops: then == code.Name, blend: defaultBlend}
	clipName := m.sheetName(sheet.Track, s.name).Name
	keysOf := func(t clip.Track) []clip.Key {
		announce(sheet.Reading{Name: sheet.Name{Kind: sheet.Track, Name: clipName, Track: t.Name}, Track: t})
		keys, saved := m.values.KeysFor(clipName, t)
		if !saved {
			keys = clip.InOrder(t.Keys)
		}
		for i := range keys {
			keys[i].At = min(keys[i].At, longest)
			s.length = max(s.length, keys[i].At)
		}
		return keys
	}
	for i, t := range m.tracks {
		s.addCurves(t, keysOf(s.defaultTrack(code, t, m.targets[i])))
	}
	for i, name := range m.rig.Cues {
		for _, key := range keysOf(cueTrack(code, name)) {
			s.cues = append(s.cues, cue{key.At, i})
		}
	}
	slices.SortStableFunc(s.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	keysOf(cueTrack(code, clip.LastsName))

	blend := sheet.Reading{Name: s.blendName(), Duration: defaultBlend}
	announce(blend)
	if saved, ok := m.values.Get(blend.Name); ok {
		s.blend = min(saved.Duration, longest)
	}
	s.length = cmp.Or(s.length, s.blend)
	s.blend = min(s.blend, s.length)
	return s
}

func (s *state) blendName() sheet.Name { return s.model.sheetName(sheet.Duration, s.name+"/blend") }

// defaultTrack returns a track as the code keys it. A cell that the code does not key has the tag of the state's name.
func (s *state) defaultTrack(code State, t track, target clip.Target) clip.Track {
	result := clip.Track{Name: t.name, Kind: t.kind, Target: target}
	keys, keyed := code.Keys[t.name]
	if c := &s.model.channels[t.first]; c.whole && !keyed {
		keys = s.model.rig.Parts[c.part].Sprite.tagKeys(s.name, s.loops)
	}
	for _, key := range keys {
		if t.kind == clip.Colors {
			key.Value = float64(clip.PackColor(key.Color))
		}
		result.Keys = append(result.Keys, clip.Key{At: key.At, Value: target.Pack(key.Value), Ease: key.Ease})
	}
	return result
}

func cueTrack(code State, name string) clip.Track {
	result := clip.Track{Name: name, Kind: clip.Cues}
	for _, key := range code.Keys[name] {
		result.Keys = append(result.Keys, clip.Key{At: key.At})
	}
	return result
}

// write sets the channels that the state keys to their values at time t.
func (s *state) write(p pose, t time.Duration) {
	for i := range s.curves {
		c := &s.curves[i]
		p[c.index] = c.valueAt(t)
	}
}

// show sets every channel to what the state shows at time t, with no blend.
func (s *state) show(p pose, t time.Duration) {
	copy(p, s.model.rest)
	s.write(p, t)
}

// curveOf returns nil if the state does not key the channel.
func (s *state) curveOf(index int) *curve {
	if i, found := slices.BinarySearchFunc(s.curves, index, func(c curve, index int) int { return c.index - index }); found {
		return &s.curves[i]
	}
	return nil
}
