package tune_test

import (
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/internal/testkit"
)

// Artists keep these, so each must open in every later release.
func TestASheetWithARig(t *testing.T) {
	text := stored(t, "format-1-then.json")
	r := testkit.New(t)
	a := anim.New(r.NewGroup(), &anim.Rig{
		Name: "popup", Parts: []anim.Part{{Name: "icon"}}, States: []anim.State{{Name: "closed", Then: "open"}, {Name: "open"}},
	}, parse(t, text))
	a.Set("open")
	r.Pass(700 * time.Millisecond)
	want := anim.Placed{Name: "icon", Matrix: [6]float64{2, 0, 30, 0, 2, -12}, Color: color.NRGBA{R: 255, G: 122, B: 89, A: 255}}
	assert.Equal(t, []anim.Placed{want}, slices.Collect(a.Parts(anim.At(0, 0))))
	a.Set("closed")
	r.Pass(100 * time.Millisecond)
	assert.False(t, a.Playing("closed"))

	values, err := sheet.Parse([]byte(text))
	require.NoError(t, err)
	assert.Equal(t, text, string(values.Format()), "the same values give the same bytes")
}
