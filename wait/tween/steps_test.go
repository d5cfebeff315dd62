package tween_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestStepsThatFallOnFramesShowEachCellEquallyLong(t *testing.T) {
	for _, c := range []struct{ cells, framesEach int }{{6, 1}, {6, 5}, {12, 5}, {3, 1}} {
		ease, err := tween.ParseEase(fmt.Sprintf("steps(%d)", c.cells))
		require.NoError(t, err)
		r, length := testkit.New(t), time.Duration(c.cells*c.framesEach)*time.Second/60
		var keyed, tweened int
		r.Play(wait.Loop(tween.NewClip(tween.Keys("cell", &keyed).At(0, 0, nil).At(length, c.cells, ease)).FromStart()))
		r.Play(wait.Loop(tween.FromTo(&tweened, 0, c.cells, length, ease)))
		for frame := range 200 {
			want := frame / c.framesEach % c.cells
			require.Equal(t, []int{want, want}, []int{keyed, tweened}, "%+v, frame %d", c, frame)
			r.Frames(1)
		}
	}
}
