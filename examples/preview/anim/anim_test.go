package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/examples/preview/anim"
)

func TestAHoverTurnsBackFromWhereItIs(t *testing.T) {
	h := cotest.New(t)
	m := anim.NewMenu(h.NewGroup(), anim.DefaultMenuStyle, "Play")
	item := m.Items[0]
	m.Hover(item)
	h.Advance(m.Style.Hover / 2)
	assert.Equal(t, 0.875, item.Glow)
	m.Hover(nil)
	h.Advance(m.Style.Hover / 2)
	assert.Equal(t, 0.875/8, item.Glow)
}

func TestAnInterruptedScoreLosesNoPoints(t *testing.T) {
	h := cotest.New(t)
	s := anim.NewScore(h.NewGroup(), anim.ScoreStyle{Roll: time.Second, Punch: 2})
	s.Add(100)
	h.Frames(3)
	s.Add(20)
	assert.Len(t, s.Bursts, 2)
	h.Finish(time.Second)
	assert.Equal(t, []float64{120, 1}, []float64{s.Shown, s.Scale})
	assert.Empty(t, s.Bursts)
}
