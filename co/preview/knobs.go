package preview

import (
	"fmt"
	"image/color"
	"time"

	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// Sheet returns the sheet to give to the game's code. Each value that the code reads from it is a knob on the page,
// and each track of its clips is a row of keys on the timeline. Knobs are grouped by what stands before a / in their names.
//
// It holds the viewer's changes and, in an [Editor], the file's values under them. It does not change within a replay.
func (st *Stage) Sheet() *tune.Sheet { return st.sheet }

// Number is a knob: it returns value until the viewer changes it, to something from low to high.
// The range grows to hold value. It panics if a number is not finite, or low is above high.
//
// Knobs of one kind and name are one knob, so give them one default. They are those
// of [Stage.Sheet], may be read at any time in a replay, and do not change within it.
func (st *Stage) Number(name string, value, low, high float64) float64 {
	if !sheet.Finite(value) || !sheet.Finite(low) || !sheet.Finite(high) || low > high {
		panic(fmt.Sprintf("preview.Stage.Number(%q, %v, %v, %v): pass finite numbers, with low at most high",
			name, value, low, high))
	}
	return st.sheet.Number(name, value, low, high)
}

// Duration is a knob, as [Stage.Number] is, from 0 up.
func (st *Stage) Duration(name string, value time.Duration) time.Duration {
	return st.sheet.Duration(name, value)
}

// Ease is a knob, as [Stage.Number] is. The viewer picks an ease by name, shapes a cubic Bézier, or pastes any that
// [tween.ParseEase] reads.
func (st *Stage) Ease(name string, value tween.Ease) tween.Ease { return st.sheet.Ease(name, value) }

// Color is a knob, as [Stage.Number] is.
func (st *Stage) Color(name string, value color.NRGBA) color.NRGBA {
	return st.sheet.Color(name, value)
}
