package anim

import (
	"image"
	"math"
	"slices"
)

// This file turns a pose into matrices and colours. Each product is converted before it is added, which keeps
// the compiler from fusing the two. So the results are the same on every architecture.

// A workspace has the buffers for working out one pose. They are reused, so that reading allocates nothing.
type workspace struct {
	model   *model
	pose    pose   // what is shown
	beneath pose   // a layer under that
	start   pose   // what a state begins with
	unseen  []bool // for each part
	// unseenLater is unseen for a second pose, where two are compared.
	unseenLater []bool
	nodes       []node
	placed      []Placed
}

// borrow returns a workspace for the caller alone. There may be several in use, since animators are drawn inside each other.
func (m *model) borrow() *workspace {
	if last := len(m.spare) - 1; last >= 0 {
		w := m.spare[last]
		m.spare = m.spare[:last]
		return w
	}
	return &workspace{
		model: m,
		pose:  slices.Clone(m.rest), beneath: slices.Clone(m.rest), start: slices.Clone(m.rest),
		unseen: make([]bool, len(m.parents)), unseenLater: make([]bool, len(m.parents)),
		nodes: make([]node, len(m.parents)), placed: make([]Placed, 0, len(m.parents)),
	}
}

func (w *workspace) giveBack() { w.model.spare = append(w.model.spare, w) }

// A node is a part's matrix and colour, with those of its ancestors applied.
type node struct {
	matrix                  [6]float64
	red, green, blue, alpha float64
}

// findUnseen sets the flag of each part to whether it is unseen in the pose.
func (m *model) findUnseen(unseen []bool, p pose) {
	for i := range unseen {
		v, rest := p.ofPart(i), &m.setups[i].rest
		unseen[i] = v[alphaChannel] == 0
		for which := scaleChannel; which <= scaleYChannel; which++ {
			unseen[i] = unseen[i] || v[which] == 0 || rest[which] == 0
		}
	}
	m.passDown(unseen)
}

// layOut fills w.unseen and w.nodes from w.pose. The nodes are in the animator's own frame.
func (m *model) layOut(w *workspace) {
	m.findUnseen(w.unseen, w.pose)
	for _, i := range m.parentsFirst {
		v := w.pose.ofPart(i)
		n := node{m.setups[i].matrix(v), v[redChannel], v[greenChannel], v[blueChannel], v[alphaChannel]}
		if parent := m.parents[i]; parent != noPart {
			above := &w.nodes[parent]
			n.matrix = product(&above.matrix, &n.matrix)
			n.red, n.green, n.blue, n.alpha = n.red*above.red/255, n.green*above.green/255, n.blue*above.blue/255, n.alpha*above.alpha
		}
		w.nodes[i] = n
	}
}

// place returns the parts that are seen in w.pose, in the animator's own frame. The result belongs to w.
func (m *model) place(w *workspace) []Placed {
	m.layOut(w)
	placed := w.placed[:0]
	for i := range w.nodes {
		if n := &w.nodes[i]; !w.unseen[i] {
			part, cell := &m.rig.Parts[i], int(w.pose.ofPart(i)[cellChannel])
			placed = append(placed, Placed{part.Name, n.matrix, joinColor(n.red, n.green, n.blue, n.alpha), cell, part.boundsOf(cell)})
		}
	}
	return placed
}

func (p *Part) boundsOf(cell int) image.Rectangle {
	if p.Sprite == nil {
		return p.Bounds
	}
	c := &p.Sprite.Cells[cell]
	return image.Rectangle{Max: c.Source.Size()}.Add(p.Bounds.Min.Add(c.Offset))
}

// matrix returns a part's matrix in its parent's frame. It scales and then turns the part about its pivot, and then moves it.
func (s *partSetup) matrix(v *[channelsPerPart]float64) [6]float64 {
	scale := s.rest[scaleChannel] * v[scaleChannel]
	scaleX, scaleY := scale*s.rest[scaleXChannel]*v[scaleXChannel], scale*s.rest[scaleYChannel]*v[scaleYChannel]
	sin, cos := sinCos(s.rest[rotationChannel] + v[rotationChannel])
	a, b, c, d := cos*scaleX, -sin*scaleY, sin*scaleX, cos*scaleY
	return [6]float64{
		a, b, s.rest[xChannel] + v[xChannel] + (s.pivotX - float64(a*s.pivotX) - float64(b*s.pivotY)),
		c, d, s.rest[yChannel] + v[yChannel] + (s.pivotY - float64(c*s.pivotX) - float64(d*s.pivotY)),
	}
}

// sinCos is exact at right angles, so that a part that has turned by one stays on whole pixels.
func sinCos(degrees float64) (sin, cos float64) {
	switch degrees = shortWay(degrees); degrees {
	case 0:
		return 0, 1
	case 90, -90:
		return degrees / 90, 0
	case 180, -180:
		return 0, -1
	}
	return math.Sincos(degrees * (math.Pi / 180))
}

// product returns the matrix that applies inner and then outer.
func product(outer, inner *[6]float64) (m [6]float64) {
	m[0], m[1], m[2] = productRow(outer[0], outer[1], outer[2], inner)
	m[3], m[4], m[5] = productRow(outer[3], outer[4], outer[5], inner)
	return m
}

// productRow returns one row of a product, from that row of the outer matrix. It is small enough to be inlined.
func productRow(a, b, shift float64, inner *[6]float64) (float64, float64, float64) {
	return float64(a*inner[0]) + float64(b*inner[3]), float64(a*inner[1]) + float64(b*inner[4]),
		float64(a*inner[2]) + float64(b*inner[5]) + shift
}
