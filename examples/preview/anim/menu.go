// Package anim is a game's animation code. It names the things that may move, and knows nothing of
// drawing or of the preview. How they move is the artist's to say, in sheet.json.
package anim

import (
	"image/color"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// MenuStyle is the programmer's first guess. It counts only where a sheet says nothing.
type MenuStyle struct {
	Slide, Gap, Hover time.Duration
	Ease              tween.Ease
	Nudge             float64
	Accent            color.NRGBA
}

// DefaultMenuStyle is what the artist began from.
var DefaultMenuStyle = MenuStyle{
	Slide: 600 * time.Millisecond, Gap: 90 * time.Millisecond, Hover: 300 * time.Millisecond,
	Ease: tween.OutBack, Nudge: 22, Accent: color.NRGBA{R: 255, G: 122, B: 89, A: 255},
}

// A Menu is a list of items that slide in one after another.
type Menu struct {
	Style MenuStyle
	Items []*Item
	// Whoosh is called as each item sets off. A game would play a sound.
	Whoosh func()

	sheet   *tune.Sheet
	opening *tween.Clip
	hovered *Item
}

// An Item is one entry of a menu.
type Item struct {
	Label        string
	Offset, Lift float64 // from its place, in pixels
	Alpha        float64
	Plate        color.NRGBA
	Glow         float64   // from 0 to 1 while it is hovered
	glow         *co.Group // owns Glow, so that a new tween can replace the last
}

const offScreen = -320

// NewMenu returns a closed menu with no sheet, whose hovers run in g.
func NewMenu(g *co.Group, style MenuStyle, labels ...string) *Menu {
	m := &Menu{Style: style, Whoosh: func() {}, opening: tween.NewClip()}
	for _, label := range labels {
		m.Items = append(m.Items, &Item{Label: label, Offset: offScreen, Plate: color.NRGBA{R: 72, G: 66, B: 122, A: 255}, glow: g.NewGroup()})
	}
	return m
}

// NewTunedMenu returns a menu that moves as the artist's sheet says.
func NewTunedMenu(g *co.Group, sheet *tune.Sheet, labels ...string) *Menu {
	m := NewMenu(g, DefaultMenuStyle, labels...)
	m.sheet = sheet
	return m
}

// Accent is the colour of a hovered item. It is read where it is used, so a saved change shows at once.
func (m *Menu) Accent() color.NRGBA { return m.sheet.Color("menu/accent", m.Style.Accent) }

// Nudge is how far a hovered item moves, in pixels.
func (m *Menu) Nudge() float64 { return m.sheet.Number("menu/nudge", m.Style.Nudge, 0, 60) }

// Open slides the items in, from the start.
func (m *Menu) Open() wait.Instruction {
	return wait.Lazy(func() wait.Instruction {
		gap := m.sheet.Duration("menu/gap", m.Style.Gap)
		var items []tween.Track
		for i, item := range m.Items {
			items = append(items, tween.Nest(time.Duration(i)*gap, m.sheet.Clip("menu/item",
				tween.Keys("x", &item.Offset).At(0, offScreen, nil).At(m.Style.Slide, 0, m.Style.Ease),
				tween.Keys("y", &item.Lift),
				tween.Keys("alpha", &item.Alpha).At(0, 0, nil).At(m.Style.Slide, 1, tween.OutQuad),
				tween.ColorKeys("plate", &item.Plate),
				tween.Cue("whoosh", m.Whoosh),
			)))
		}
		m.opening.Seek(0) // which takes over from an opening that is under way
		m.opening = tween.NewClip(items...)
		return m.opening.FromStart()
	})
}

// Close takes them out the way they came, from wherever they have got to.
func (m *Menu) Close() wait.Instruction {
	return wait.Lazy(func() wait.Instruction { return m.opening.Backward() })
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
	if item == nil {
		return
	}
	length, ease := m.sheet.Duration("menu/hover", m.Style.Hover), m.sheet.Ease("menu/hover", tween.OutCubic)
	item.glow.StopAll()
	item.glow.Play(tween.To(&item.Glow, to, length, ease)).Named(verb + item.Label)
}
