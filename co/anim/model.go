package anim

import (
	"cmp"
	"math"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tween"
)

// A source is a rig with a sheet. All the animators of one scheduler that have both share it.
type source struct {
	*skeleton
	sheet    *sheet.Sheet // may be nil
	listener rig.Listener // nil unless the sheet is an editor's
	model    *model       // the latest that was compiled
}

// current returns the model of the values that the sheet has now.
func (s *source) current() *model {
	if values := s.sheet.Values(); s.model == nil || s.model.values != values {
		s.model = newModel(s, values)
	}
	return s.model
}

// A model is a rig compiled for one version of a sheet's values. A reload makes a new model.
type model struct {
	*source
	values  *sheet.Values
	rest    pose          // what a channel shows where it is not keyed
	setups  []partSetup   // one for each part
	targets []clip.Target // one for each track; they convert its keys
	all     []*state      // the rig's states, and then those that the artist made up
	byName  map[string]*state
	spare   []*workspace
	outline *rig.Outline // made when an editor first asks
}

// A partSetup has what a part's keys add to, or multiply: its rest values of x to scale y. It also has the pivot.
type partSetup struct {
	rest           [alphaChannel]float64
	pivotX, pivotY float64
}

func newModel(s *source, values *sheet.Values) *model {
	m := &model{
		source: s, values: values, byName: map[string]*state{},
		rest: make(pose, len(s.channels)), setups: make([]partSetup, len(s.rig.Parts)),
	}
	for _, t := range s.tracks {
		m.readRest(t)
	}
	for i, p := range s.rig.Parts {
		distance := &s.channels[i*channelsPerPart+xChannel]
		m.setups[i].pivotX, m.setups[i].pivotY = m.readNumber(p.Name+pivotX, 0, distance), m.readNumber(p.Name+pivotY, 0, distance)
	}
	for _, code := range s.rig.States {
		m.addState(code)
	}
	for i := 0; i < len(m.all); i++ { // the list grows as made-up states are found
		if st := m.all[i]; st.then != "" {
			if m.byName[st.then] == nil {
				m.addState(State{Name: st.then})
			}
			st.next = m.byName[st.then]
		}
	}
	return m
}

// isCurrent reports whether the sheet still has the values that m was compiled from.
func (m *model) isCurrent() bool { return m.values == m.sheet.Values() }

// stateOrFirst is for a name that was once known. A reload can remove a made-up state that an editor has set.
func (m *model) stateOrFirst(name string) *state { return cmp.Or(m.byName[name], m.all[0]) }

// counterpart returns m's version of a state, which may be from before a reload.
func (m *model) counterpart(s *state) *state {
	if s.model == m {
		return s
	}
	return m.stateOrFirst(s.name)
}

// sheetName returns the name that the sheet has for one of the rig's values.
func (m *model) sheetName(kind sheet.Kind, name string) sheet.Name {
	return sheet.Name{Kind: kind, Name: m.rig.Name + "/" + name}
}

// read returns the saved value, if there is one. It tells the sheet's listener of the value and its default.
func (m *model) read(r sheet.Reading) (sheet.Value, bool) {
	m.announce(r)
	return m.values.Get(r.Name)
}

func (m *model) announce(r sheet.Reading) {
	if listener := m.sheet.Listener(); listener != nil {
		listener.Read(r)
	}
}

func (m *model) readNumber(name string, value float64, c *channel) float64 {
	if saved, ok := m.read(sheet.Reading{Name: m.sheetName(sheet.Number, name), Number: value, Low: c.low, High: c.high}); ok {
		value = saved.Number
	}
	return c.clamp(value)
}

func (m *model) readRest(t track) {
	if t.kind == clip.Colors {
		packed := t.rest
		if saved, ok := m.read(sheet.Reading{Name: m.sheetName(sheet.Color, t.name), Number: packed}); ok {
			packed = saved.Number
		}
		channels, tint := splitColor(uint64(packed)), clip.UnpackColor(uint64(packed))
		copy(m.rest[t.first:], channels[:])
		m.targets = append(m.targets, clip.Open(tween.ColorKeys(t.name, &tint)).Target)
		return
	}
	c := &m.channels[t.first]
	unkeyed := m.readNumber(t.name, t.rest, c)
	if which := t.first % channelsPerPart; m.combinesWithRest(t) {
		m.setups[c.part].rest[which], unkeyed = unkeyed, 0
		if which >= scaleChannel {
			unkeyed = 1
		}
	}
	m.rest[t.first] = unkeyed
	m.targets = append(m.targets, rangedTarget{clip.Open(tween.Keys(t.name, &unkeyed)).Target, c})
}

// combinesWithRest reports whether the track's keys add to its rest value or multiply it, and do not replace it.
func (k *skeleton) combinesWithRest(t track) bool {
	return k.channels[t.first].part != noPart && t.first%channelsPerPart < alphaChannel
}

// A rangedTarget is a clip's target for a float64, which keeps keys within the range of a channel.
// Nothing writes its variable, which holds the channel's unkeyed value for the editor to read.
type rangedTarget struct {
	clip.Target
	channel *channel
}

func (t rangedTarget) Pack(v float64) uint64 { return math.Float64bits(t.channel.clamp(v)) }
