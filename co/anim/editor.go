package anim

import (
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait"
)

// An editorHandle is an animator as a rig.Listener has it. See rig.Animator for what its methods do.
type editorHandle struct{ animator *animator }

// solo returns nil unless an editor has replaced what the animator shows.
func (a *animator) solo() *rig.Solo {
	if listener := a.model.listener; listener != nil {
		return listener.Solo(editorHandle{a})
	}
	return nil
}

// show works out the pose of the solo, or else of this instant.
func (a *animator) show(p pose, solo *rig.Solo) {
	if solo == nil {
		a.showAll(p, a.group.Now())
		return
	}
	m := a.model
	s := m.byName[solo.State]
	if s == nil {
		copy(p, m.rest)
		return
	}
	at := spot{state: s, at: max(solo.At, 0)}
	if solo.GoOn {
		at = routeFrom(s).spotAt(at.at)
	}
	offsets := at.offsets()
	if at.previous == nil {
		for _, c := range s.curves {
			if s.fadeOf(c.channel, &c) == byLoneKey {
				offsets = append(offsets, offset{c.index, m.rest[c.index] - c.first})
			}
		}
	}
	at.state.show(p, at.at)
	at.state.addOffsets(p, offsets, at.at)
}

func (h editorHandle) model() *model {
	h.animator.refresh()
	return h.animator.model
}

func (h editorHandle) Set(state string) {
	if s := h.model().byName[state]; s != nil {
		h.animator.set(s, h.animator.asked.String())
	}
}

func (h editorHandle) Play(state string) wait.Instruction {
	if h.model().byName[state] == nil {
		return wait.Sequence()
	}
	return wait.Instruction(instr.New(&playOrder{h.animator, state}, 0))
}

func (h editorHandle) CallCues(solo rig.Solo, after time.Duration) {
	s := h.model().byName[solo.State]
	if s == nil {
		return
	}
	r := routeFrom(s)
	end := r.cuesUpTo(solo.At)
	if !solo.GoOn {
		end = min(end, int64(len(s.cues)))
	}
	for number := r.cuesUpTo(after); number < end; number++ {
		h.animator.call(r.cue(number))
	}
}

func (h editorHandle) Showing() []rig.Showing {
	a := h.animator
	a.refresh()
	at := a.route.spotAt(a.position(a.group.Now()))
	showing := []rig.Showing{{State: at.state.name, At: at.at, Turn: at.turn}}
	for p := range a.livePlays {
		showing = append(showing, rig.Showing{State: p.state.name, At: p.now(), IsPlay: true})
	}
	return showing
}

func (h editorHandle) Places(in [6]float64, solo *rig.Solo) []rig.Place {
	m := h.model()
	w := m.borrow()
	defer w.giveBack()
	h.animator.show(w.pose, solo)
	m.layOut(w)
	places := make([]rig.Place, len(w.nodes))
	for i := range places {
		p, v := &places[i], w.pose.ofPart(i)
		*p = rig.Place{Parent: in, Bounds: m.rig.Parts[i].boundsOf(int(v[cellChannel])), Seen: !w.unseen[i]}
		p.Matrix = product(&in, &w.nodes[i].matrix)
		if parent := m.parents[i]; parent != noPart {
			p.Parent = product(&in, &w.nodes[parent].matrix)
		}
	}
	for _, t := range m.tracks {
		if part := m.channels[t.first].part; part != noPart {
			places[part].Values = append(places[part].Values, t.keyOf(w.pose))
		}
	}
	return places
}

// keyOf returns the track's value in a pose, as a sheet's key has it.
func (t track) keyOf(p pose) float64 {
	if t.kind == clip.Colors {
		return float64(clip.PackColor(joinColor(p[t.first], p[t.first+1], p[t.first+2], 1)))
	}
	return p[t.first]
}

func (h editorHandle) Outline() *rig.Outline {
	m := h.model()
	if m.outline == nil {
		m.outline = m.newOutline()
	}
	return m.outline
}

func (m *model) newOutline() *rig.Outline {
	o := &rig.Outline{Name: m.rig.Name, Cues: m.rig.Cues}
	for i, p := range m.rig.Parts {
		o.Parts = append(o.Parts, rig.Part{
			Name: p.Name, Parent: m.parents[i], Bounds: p.Bounds,
			PivotX: rig.Setting{Name: m.sheetName(sheet.Number, p.Name+pivotX), Value: m.setups[i].pivotX},
			PivotY: rig.Setting{Name: m.sheetName(sheet.Number, p.Name+pivotY), Value: m.setups[i].pivotY},
		})
	}
	for _, t := range m.tracks {
		if part := m.channels[t.first].part; part != noPart {
			o.Parts[part].Tracks = append(o.Parts[part].Tracks, m.outlineTrack(t))
		} else {
			o.Numbers = append(o.Numbers, m.outlineTrack(t))
		}
	}
	for i, s := range m.all {
		o.States = append(o.States, rig.State{
			Name: s.name, Clip: m.sheetName(sheet.Track, s.name).Name, BlendName: s.blendName(), ThenName: m.sheetName(sheet.Then, s.name),
			Then: s.then, Length: s.length, Blend: s.blend, MadeUp: i >= len(m.rig.States),
		})
	}
	return o
}

func (m *model) outlineTrack(t track) rig.Track {
	c, unkeyed := &m.channels[t.first], t.keyOf(m.rest)
	rest := rig.Setting{Name: m.sheetName(sheet.Number, t.name), Value: unkeyed}
	if t.kind == clip.Colors {
		rest.Name.Kind = sheet.Color
	} else if m.combinesWithRest(t) {
		rest.Value = m.setups[c.part].rest[t.first%channelsPerPart]
	}
	return rig.Track{Name: t.name, Kind: t.kind, Low: c.low, High: c.high, Jumps: c.jumps, Whole: c.whole, Rest: rest, Unkeyed: unkeyed}
}
