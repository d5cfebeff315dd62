package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// Cells 0 and 1 light the torch, and 2 to 4 are its flame.
func burn(cell *int) wait.Instruction {
	const each = 100 * time.Millisecond
	cells := tween.Keys("cell", cell)
	for i := range 5 {
		cells = cells.At(time.Duration(i)*each, i, tween.Hold)
	}
	torch := tween.NewClip(cells, tween.Cue("loop", func() {}, 2*each), tween.Lasts(5*each))
	return wait.Sequence(torch.Section("", "loop"), wait.Loop(torch.Section("loop", "")))
}

func TestATorchLightsOnceAndThenShowsEachFlameForAsLong(t *testing.T) {
	h := cotest.New(t)
	var cell int
	var shown []int
	h.Play(burn(&cell))
	for range 9 {
		shown = append(shown, cell)
		h.Advance(100 * time.Millisecond)
	}
	assert.Equal(t, []int{0, 1, 2, 3, 4, 2, 3, 4, 2}, shown)
}
