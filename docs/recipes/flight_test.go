package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

type Flight struct {
	From, To    Vec
	Along, Lift float64
}

func (f *Flight) fly(sheet *tune.Sheet) wait.Instruction {
	const half = 200 * time.Millisecond
	return sheet.Clip("card/fly",
		tween.Keys("along", &f.Along).At(0, 0, nil).At(2*half, 1, tween.InOutQuad),
		tween.Keys("lift", &f.Lift).At(0, 0, nil).At(half, 80, tween.OutQuad).At(2*half, 0, tween.InQuad),
	).FromStart()
}

func (f *Flight) Pos() Vec {
	return Vec{f.From.X + (f.To.X-f.From.X)*f.Along, f.From.Y + (f.To.Y-f.From.Y)*f.Along - f.Lift}
}

func TestACardFliesAlongTheArtistsArcToAnyTarget(t *testing.T) {
	edited, err := tune.Parse([]byte(`{"clips": {"card/fly": {"lift": [
		{"at": "0s", "value": 0}, {"at": "200ms", "value": 10}, {"at": "400ms", "value": 0}]}}}`))
	require.NoError(t, err)
	for sheet, lift := range map[*tune.Sheet]float64{nil: 80, edited: 10} {
		h := cotest.New(t)
		f := Flight{From: Vec{0, 300}, To: Vec{200, 100}}
		h.Play(f.fly(sheet))
		h.Advance(200 * time.Millisecond)
		assert.Equal(t, Vec{100, 200 - lift}, f.Pos())
		f.To = Vec{260, 90}
		h.Finish(time.Second)
		assert.Equal(t, f.To, f.Pos())
	}
}
