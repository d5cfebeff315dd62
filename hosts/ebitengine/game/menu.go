package game

import (
	"fmt"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

// A Menu is a heading and up to three buttons. The title, the pause menu and the reward popup are each one.
type Menu struct {
	*Figure
	buttons [3]*Figure
	keys    func() Keys
}

// NewMenu returns a closed menu. Its rig has the parts "heading", and "row 0" to "row 2" for the buttons.
func NewMenu(g *co.Group, rig *anim.Rig, sheet *tune.Sheet, keys func() Keys) *Menu {
	m := &Menu{Figure: NewFigure(g, rig, sheet), keys: keys}
	for i := range m.buttons {
		m.buttons[i] = NewFigure(g, ButtonRig, sheet)
	}
	return m
}

// Ask opens the menu, and returns the label that the player chooses once it has closed again.
func (m *Menu) Ask(await co.Await, heading string, labels ...string) string {
	m.texts["heading"] = heading
	for i, button := range m.buttons {
		row := fmt.Sprint("row ", i)
		if delete(m.inside, row); i < len(labels) {
			m.inside[row], button.texts["label"] = button, labels[i]
		}
	}
	m.Anim.Set("open")
	chosen := m.choose(await, len(labels))
	await(m.buttons[chosen].Anim.Play("press"))
	m.Anim.Set("close")
	await(m.Anim.UntilEnded("close"))
	return labels[chosen]
}

// choose follows the keys and the pointer, and returns the index of the button that is pressed.
func (m *Menu) choose(await co.Await, count int) (selected int) {
	for before := m.keys(); ; {
		for i, button := range m.buttons {
			if i == selected {
				button.Anim.Set("hover")
			} else {
				button.Anim.Set("normal")
			}
		}
		await(wait.Frame()) // first, so that the press that opened the menu does not also answer it
		keys := m.keys()
		selected = (selected + count + int(axis(keys.Previous, keys.Next))) % count
		pointed := m.buttonAt(float64(keys.Pointer.X), float64(keys.Pointer.Y))
		if pointed >= 0 && (keys.Click || keys.Pointer != before.Pointer) {
			selected = pointed
		}
		if keys.Confirm || keys.Click && pointed >= 0 {
			return selected
		}
		before = keys
	}
}

// buttonAt returns the index of the button at a point of the screen, wherever the artist has put it, or -1.
func (m *Menu) buttonAt(x, y float64) int {
	for part := range m.Anim.Parts(Middle) {
		if button := m.inside[part.Name]; button != nil && part.Contains(x, y) {
			return slices.Index(m.buttons[:], button)
		}
	}
	return -1
}
