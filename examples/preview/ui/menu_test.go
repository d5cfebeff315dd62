package ui_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/cotest"
	art "github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/examples/preview/ui"
)

func newMenu(t *testing.T, buttons ...*ui.Button) (*cotest.Harness, *ui.Menu) {
	sheet, err := art.Sheet()
	require.NoError(t, err)
	h := cotest.New(t)
	return h, ui.NewMenu(h.NewGroup(), sheet, buttons...)
}

func picture(m *ui.Menu) map[string]anim.Placed {
	parts := map[string]anim.Placed{}
	m.Draw(func(part anim.Placed, text string) { parts[part.Name+text] = part })
	return parts
}

func TestTheMenuCanBeInterruptedInAnyFrame(t *testing.T) {
	for frames := 1; frames < 50; frames++ {
		h, m := newMenu(t, &ui.Button{Label: "A"}, &ui.Button{Label: "B"})
		require.Empty(t, picture(m))
		m.Open()
		for _, interrupt := range []func(){m.Close, m.Open} {
			h.Frames(frames)
			before := picture(m)
			interrupt()
			for name, was := range before {
				is := picture(m)[name]
				require.InDeltaSlice(t, was.Matrix[:], is.Matrix[:], 1e-9, "%s after %d frames", name, frames)
				require.Equal(t, was.Color, is.Color)
			}
		}
		h.Advance(time.Second)
		require.Equal(t, [6]float64{1, 0, 200, 0, 1, 182}, picture(m)["plateB"].Matrix)
		m.Close()
		h.Advance(time.Second)
		require.Empty(t, picture(m))
	}
}

func TestOnlyAnEnabledButtonOfAnOpenMenuIsClicked(t *testing.T) {
	clicks := 0
	button := &ui.Button{Label: "A", OnClick: func() { clicks++ }}
	h, m := newMenu(t, button)
	click := func(releaseX float64) {
		m.Point(200, 128, true)
		m.Point(releaseX, 128, false)
	}
	m.Open()
	h.Advance(time.Second)
	click(200)
	click(600)
	button.Disabled = true
	click(200)
	button.Disabled = false
	m.Close()
	click(200)
	assert.Equal(t, 1, clicks)
}
