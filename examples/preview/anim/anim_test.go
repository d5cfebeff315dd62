package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait/tune"
)

func TestAHoverTurnsBackFromWhereItIs(t *testing.T) {
	h := cotest.New(t)
	m := anim.NewTunedMenu(h.NewGroup(), nil, "Play")
	item := m.Items[0]
	m.Hover(item)
	h.Advance(150 * time.Millisecond)
	assert.Equal(t, 0.875, item.Glow)
	m.Hover(nil)
	h.Advance(150 * time.Millisecond)
	assert.Equal(t, 0.875/8, item.Glow)
}

func TestAHalfOpenMenuClosesTheWayItCame(t *testing.T) {
	sheet, err := tune.Parse([]byte(`{"clips": {"menu/item": {"x": [{"at": "0s", "value": -100}, {"at": "1s", "value": 0}]}}}`))
	require.NoError(t, err)
	h := cotest.New(t)
	m := anim.NewTunedMenu(h.NewGroup(), sheet, "Play", "Quit")
	h.Play(m.Open())
	h.Advance(500 * time.Millisecond)
	h.Play(m.Close())
	h.Advance(250 * time.Millisecond)
	assert.Equal(t, []float64{-75, -84}, []float64{m.Items[0].Offset, m.Items[1].Offset})
}

func TestTheEmbeddedSheetLoads(t *testing.T) {
	_, err := anim.Sheet()
	assert.NoError(t, err)
}

func TestAnInterruptedScoreLosesNoPoints(t *testing.T) {
	h := cotest.New(t)
	s := anim.NewTunedScore(h.NewGroup(), nil)
	s.Add(100)
	h.Frames(3)
	s.Add(20)
	assert.Len(t, s.Bursts, 2)
	h.Finish(time.Second)
	assert.Equal(t, []float64{120, 1}, []float64{s.Shown, s.Scale})
	assert.Empty(t, s.Bursts)
}
