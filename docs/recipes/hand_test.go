package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait/tween"
)

type HeldCard struct{ slot tween.Spring }

func fanOut(ui *co.Group, hand []*HeldCard) {
	for i, card := range hand {
		card.slot.Period, card.slot.Bounce = 400*time.Millisecond, 0.3
		ui.Play(card.slot.To(float64(i) - float64(len(hand)-1)/2))
	}
}

func (c *HeldCard) Pose() (at Vec, degrees float64) {
	slot := c.slot.Value
	return Vec{70 * slot, 4 * slot * slot}, 6 * slot
}

func TestAHandClosesUpWithNoJumpWhenACardLeavesIt(t *testing.T) {
	h := cotest.New(t)
	ui, hand := h.NewGroup(), []*HeldCard{{}, {}, {}, {}}
	fanOut(ui, hand)
	h.Advance(100 * time.Millisecond)
	before, _ := hand[2].Pose()
	assert.Positive(t, before.X)

	hand = hand[1:]
	fanOut(ui, hand)
	after, _ := hand[1].Pose()
	assert.Equal(t, before, after)
	h.Finish(2 * time.Second)
	for i, want := range []Vec{{-70, 4}, {0, 0}, {70, 4}} {
		at, degrees := hand[i].Pose()
		assert.Equal(t, want, at)
		assert.Equal(t, float64(6*(i-1)), degrees)
	}
}
