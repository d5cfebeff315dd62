package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait/tween"
)

func slideIn(itemsX []float64) *tween.Clip {
	var items []tween.Track
	for i := range itemsX {
		x := tween.Keys("x", &itemsX[i]).At(0, -320, nil).At(400*time.Millisecond, 0, tween.OutBack)
		items = append(items, tween.Nest(time.Duration(i)*100*time.Millisecond, tween.NewClip(x)))
	}
	return tween.NewClip(items...)
}

func setOpen(ui *co.Group, menu *tween.Clip, open bool) {
	if open {
		ui.Play(menu.Forward())
	} else {
		ui.Play(menu.Backward())
	}
}

func TestAHalfOpenMenuClosesTheWayItCame(t *testing.T) {
	h := cotest.New(t)
	var x [3]float64
	ui, menu := h.NewGroup(), slideIn(x[:])
	setOpen(ui, menu, true)
	h.Advance(250 * time.Millisecond)
	onTheWayIn := x
	h.Advance(50 * time.Millisecond)
	assert.NotEqual(t, onTheWayIn, x)

	setOpen(ui, menu, false)
	h.Advance(50 * time.Millisecond)
	assert.Equal(t, onTheWayIn, x)
	h.Finish(time.Second)
	assert.Equal(t, [3]float64{-320, -320, -320}, x)
}
