// Package anim is a game's animation code. It moves numbers, and knows nothing of drawing or of the preview.
package anim

import (
	"image/color"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// MenuStyle holds what an artist tunes.
type MenuStyle struct {
	Slide, Gap, Hover time.Duration
	Ease              tween.Ease
	Nudge             float64 // how far a hovered item moves, in pixels
	Accent            color.NRGBA
}

// DefaultMenuStyle is the style that the game ships with.
var DefaultMenuStyle = MenuStyle{
	Slide: 600 * time.Millisecond, Gap: 90 * time.Millisecond, Hover: 300 * time.Millisecond,
	Ease: tween.OutBack, Nudge: 22, Accent: color.NRGBA{R: 255, G: 122, B: 89, A: 255},
}

// A Menu is a list of items that slide in one after another.
type Menu struct {
	Style   MenuStyle
	Items   []*Item
	hovered *Item
}

// An Item is one entry of a menu.
type Item struct {
	Label  string
	Offset float64 // from its place, in pixels
	Alpha  float64
	Glow   float64   // from 0 to 1 while it is hovered
	glow   *co.Group // owns Glow, so that a new tween can replace the last
}

const offScreen = -320

// NewMenu returns a closed menu, whose hovers run in g.
func NewMenu(g *co.Group, style MenuStyle, labels ...string) *Menu {
	m := &Menu{Style: style}
	for _, label := range labels {
		m.Items = append(m.Items, &Item{Label: label, Offset: offScreen, glow: g.NewGroup()})
	}
	return m
}

// Open slides the items in.
func (m *Menu) Open() wait.Instruction { return m.slide(0, 1, m.Style.Ease) }

// Close slides them out.
func (m *Menu) Close() wait.Instruction { return m.slide(offScreen, 0, tween.InCubic) }

func (m *Menu) slide(offset, alpha float64, ease tween.Ease) wait.Instruction {
	var steps []wait.Instruction
	for _, item := range m.Items {
		steps = append(steps, wait.All(
			tween.To(&item.Offset, offset, m.Style.Slide, ease),
			tween.To(&item.Alpha, alpha, m.Style.Slide, tween.OutQuad),
		))
	}
	return tween.Stagger(m.Style.Gap, steps...)
}

// Hover moves the pointer onto an item, or with nil off them all. A glow that is halfway turns back from there.
func (m *Menu) Hover(item *Item) {
	if item != m.hovered {
		m.fade(m.hovered, 0, "leave ")
		m.fade(item, 1, "hover ")
		m.hovered = item
	}
}

func (m *Menu) fade(item *Item, to float64, verb string) {
	if item != nil {
		item.glow.StopAll()
		item.glow.Play(tween.To(&item.Glow, to, m.Style.Hover, tween.OutCubic)).Named(verb + item.Label)
	}
}
