package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type Walker struct {
	sway, recoil float64
	hit          *tween.Clip
}

func newWalker(g *co.Group) *Walker {
	w := new(Walker)
	walk := tween.NewClip(tween.Keys("sway", &w.sway).At(0, -4, nil).At(time.Second/2, 4, tween.InOutSine))
	w.hit = tween.NewClip(tween.Keys("recoil", &w.recoil).At(0, -20, nil).At(300*time.Millisecond, 0, tween.OutQuad))
	g.Play(wait.Loop(wait.Sequence(walk.Forward(), walk.Backward())))
	return w
}

func (w *Walker) flinch() wait.Instruction { return w.hit.Blend(50 * time.Millisecond) }
func (w *Walker) Lean() float64            { return w.sway + w.recoil }

func TestAHitAddsToAWalkAndLeavesItInStep(t *testing.T) {
	h := cotest.New(t)
	struck, spared := newWalker(h.NewGroup()), newWalker(h.NewGroup())
	h.Advance(200 * time.Millisecond)
	h.Play(struck.flinch())
	h.Advance(150 * time.Millisecond)
	assert.InDelta(t, spared.Lean()-5, struck.Lean(), 1e-9)

	before := struck.Lean()
	h.Play(struck.flinch())
	assert.Equal(t, before, struck.Lean(), "a second hit begins with no jump")
	h.Advance(400 * time.Millisecond)
	assert.Equal(t, spared.Lean(), struck.Lean())
}
