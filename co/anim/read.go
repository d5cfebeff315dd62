package anim

import (
	"image/color"
	"iter"
	"time"
)

// Parts yields the parts that are seen, in the rig's order, as they are at this instant. A part is unseen if its alpha
// or one of its scales is 0, or an ancestor's is. Their matrices and colours include those of in, which is made
// with [At] or is a part of another animator. Parts allocates nothing, and changes nothing.
func (a *Animator) Parts(in Placed) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		var parts []Placed
		var w *workspace
		if a != nil && a.header != nil && a.header.keepsStill() {
			parts = a.header.still.parts
		} else {
			parts, w = a.parts(&in)
		}
		for i := range parts {
			p := parts[i]
			m, outer, inner := &p.Matrix, &in.Matrix, &parts[i].Matrix // this is product, written out so that it is inlined
			m[0], m[1], m[2] = productRow(outer[0], outer[1], outer[2], inner)
			m[3], m[4], m[5] = productRow(outer[3], outer[4], outer[5], inner)
			if c := &in.Color; c.R&c.G&c.B&c.A != 255 {
				p.Color = tinted(p.Color, in.Color)
			}
			if !yield(p) {
				break
			}
		}
		if w != nil {
			w.giveBack()
		}
	}
}

// parts returns the parts in the animator's own frame. If they are in a workspace, the caller must give that back.
func (a *Animator) parts(in *Placed) ([]Placed, *workspace) {
	if *in == (Placed{}) {
		panic("anim.Animator.Parts: the zero Placed would show nothing: pass anim.At(0, 0)")
	}
	inner := a.inside("anim.Animator.Parts")
	if inner.findStill(inner.group.Now()) {
		return inner.still.parts, nil
	}
	m := inner.model
	if m.listener != nil {
		m.listener.Drawn(editorHandle{inner}, in.Matrix)
	}
	w := m.borrow()
	inner.show(w.pose, inner.solo())
	return m.place(w), w
}

func tinted(a, b color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
	return color.NRGBA{R: times(a.R, b.R), G: times(a.G, b.G), B: times(a.B, b.B), A: times(a.A, b.A)}
}

// Number returns one of the rig's numbers, as it is at this instant. It panics if the rig has no such number.
func (a *Animator) Number(name string) float64 {
	const call = "anim.Animator.Number"
	in := a.inside(call)
	m := in.model
	index := m.lookUp(call, "number", m.numbers, name)
	w := m.borrow()
	in.show(w.pose, in.solo())
	v := w.pose[index]
	w.giveBack()
	return v
}

// showAll works out the pose of this instant, in three layers: the set state, what plays have given back, and the plays.
func (a *animator) showAll(p pose, now time.Duration) {
	a.showSetState(p, now)
	a.addReleases(p, now)
	a.addPlays(p)
}

func (a *animator) showSetState(p pose, now time.Duration) {
	at := a.route.spotAt(a.position(now))
	at.state.show(p, at.at)
	offsets, since := a.offsetsAt(at, now)
	at.state.addOffsets(p, offsets, since)
}

// offsetsAt returns the offsets with which the state at the spot began, and the time since it did.
func (a *animator) offsetsAt(at spot, now time.Duration) ([]offset, time.Duration) {
	if since := a.sinceSet(now); at.state == a.route.first && since < at.state.length && !a.initial {
		return a.offsets, since
	}
	return at.offsets(), at.at
}

func (a *animator) addReleases(p pose, now time.Duration) {
	if a.extra == nil {
		return
	}
	for _, r := range a.extra.releases {
		r.addShare(p, &a.model.channels[r.index], r.shareAt(now))
	}
}

func (a *animator) addPlays(p pose) {
	for play := range a.livePlays {
		t := max(play.now(), 0)
		play.state.write(p, t)
		play.state.addOffsets(p, play.offsets, t)
	}
}
