// Package ui is a game's menu, built on animators. It names the parts and the states, and says when each state applies.
// How they look and move is the artist's to say, in ../anim/sheet.json.
package ui

import (
	"image"
	"iter"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

var panelRig = &anim.Rig{
	Name: "panel",
	Parts: []anim.Part{
		{Name: "whole", At: image.Pt(200, 180)}, // it is not drawn, so the back can have a tint that the rest do not inherit
		{Name: "back", Parent: "whole", Bounds: image.Rect(-140, -150, 140, 150)},
		{Name: "title", Parent: "whole", At: image.Pt(18, -112), Bounds: image.Rect(-90, -14, 90, 14)},
		{Name: "star", Parent: "whole", At: image.Pt(-100, -112), Bounds: image.Rect(-16, -16, 16, 16)},
		{Name: "rows", Parent: "whole", At: image.Pt(0, -52)}, // the buttons hang here
	},
	States: []anim.State{
		{Name: "closed", Keys: anim.Keys{"whole/alpha": {{Value: 1}, {At: time.Second / 5, Value: 0}}}},
		{Name: "open"},
	},
}

var buttonRig = &anim.Rig{
	Name: "button",
	Parts: []anim.Part{
		{Name: "row"},
		{Name: "plate", Parent: "row", Bounds: buttonBounds},
		{Name: "label", Parent: "row", Bounds: image.Rect(-96, -9, 80, 9)},
		{Name: "arrow", Parent: "row", At: image.Pt(80, 0), Bounds: image.Rect(-6, -10, 6, 10)},
	},
	States: []anim.State{{Name: "normal"}, {Name: "hover"}, {Name: "press"}, {Name: "disabled"}, {Name: "enter"}, {Name: "refuse"}},
}

var toastRig = &anim.Rig{
	Name: "toast",
	Parts: []anim.Part{
		{Name: "bubble", At: image.Pt(490, 48), Bounds: image.Rect(-110, -20, 110, 20)},
		{Name: "message", Parent: "bubble", Bounds: image.Rect(-96, -9, 96, 9)},
	},
	States: []anim.State{
		{Name: "hidden", Keys: anim.Keys{"bubble/alpha": {{Value: 0}}}},
		{Name: "show", Keys: anim.Keys{"bubble/alpha": {{Value: 1}, {At: time.Second, Value: 1}}}},
	},
}

var buttonBounds = image.Rect(-116, -21, 116, 21)

const rowHeight = 54

// A Menu is a panel of buttons, and a toast that answers them.
type Menu struct {
	Buttons []*Button

	group        *co.Group
	sheet        *tune.Sheet
	panel, toast *anim.Animator
	message      string
	down         bool    // the pointer's button is down
	pressed      *Button // the one on which it went down
}

// A Button is one row of a menu.
type Button struct {
	Label    string
	Disabled bool
	OnClick  func()

	look *anim.Animator
}

// NewMenu returns a closed menu that runs on g's clock.
func NewMenu(g *co.Group, sheet *tune.Sheet, buttons ...*Button) *Menu {
	for _, b := range buttons {
		b.look = anim.New(g, buttonRig, sheet)
	}
	return &Menu{Buttons: buttons, group: g, sheet: sheet, panel: anim.New(g, panelRig, sheet), toast: anim.New(g, toastRig, sheet)}
}

// Open opens the panel from wherever it is. If it had closed, the rows come in one after another.
func (m *Menu) Open() {
	wasClosed := m.panel.State() == "closed" && !m.panel.Playing("closed")
	if m.panel.Set("open"); !wasClosed {
		return // the rows are still showing
	}
	var entries []wait.Instruction
	for _, b := range m.Buttons {
		entries = append(entries, b.look.Play("enter"))
	}
	m.group.Play(tween.Stagger(m.sheet.Duration("panel/row gap", 70*time.Millisecond), entries...)).Named("rows")
}

// Close closes the panel from wherever it is.
func (m *Menu) Close() { m.panel.Set("closed") }

// Say shows a message in the toast.
func (m *Menu) Say(message string) {
	m.message = message
	m.group.Play(m.toast.Play("show")).Named("toast")
}

// Point tells the menu where the pointer is, and whether its button is down. Call it in every frame.
func (m *Menu) Point(x, y float64, down bool) {
	var under *Button
	for b, place := range m.rows() {
		if m.panel.State() == "open" && place.Contains(x, y) {
			under = b
		}
	}
	switch {
	case down && !m.down:
		m.pressed = under
	case !down && under != nil && under == m.pressed:
		m.click(under)
	}
	if m.down = down; !down {
		m.pressed = nil
	}
	for _, b := range m.Buttons {
		switch {
		case b.Disabled:
			b.look.Set("disabled")
		case b != under:
			b.look.Set("normal")
		case b == m.pressed:
			b.look.Set("press")
		default:
			b.look.Set("hover")
		}
	}
}

func (m *Menu) click(b *Button) {
	if b.Disabled {
		m.group.Play(b.look.Play("refuse")).Named("refuse")
	} else {
		b.OnClick()
	}
}

// rows yields each button with its place in the panel, and nothing while the panel is unseen.
func (m *Menu) rows() iter.Seq2[*Button, anim.Placed] {
	return func(yield func(*Button, anim.Placed) bool) {
		for part := range m.panel.Parts(anim.At(0, 0)) {
			if part.Name != "rows" {
				continue
			}
			for i, b := range m.Buttons {
				place := part.At(0, float64(i*rowHeight))
				place.Bounds = buttonBounds // a button that moves as it is hovered must not slip from under the pointer
				if !yield(b, place) {
					return
				}
			}
		}
	}
}

// Draw calls draw for each part that is seen, from back to front, with the text of the button or the toast that it is in.
func (m *Menu) Draw(draw func(part anim.Placed, text string)) {
	for part := range m.panel.Parts(anim.At(0, 0)) {
		draw(part, "")
	}
	for b, place := range m.rows() {
		for part := range b.look.Parts(place) {
			draw(part, b.Label)
		}
	}
	for part := range m.toast.Parts(anim.At(0, 0)) {
		draw(part, m.message)
	}
}
