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

type Number struct {
	Damage int
	Pos    Vec
	Alpha  float64
}

func showDamage(effects *co.Group, shown map[*Number]bool, damage int, at Vec) {
	n := &Number{Damage: damage, Pos: at, Alpha: 1}
	effects.Start(co.Script(func(await co.Await) {
		shown[n] = true
		defer delete(shown, n)
		await(wait.All(tween.To(&n.Pos.Y, at.Y-40, time.Second, tween.OutCubic), tween.To(&n.Alpha, 0, time.Second, tween.InQuad)))
	}))
}

func TestDamageNumbersRiseFadeAndGo(t *testing.T) {
	h := cotest.New(t)
	effects, shown := h.NewGroup(), map[*Number]bool{}
	showDamage(effects, shown, 5, Vec{})
	h.Advance(500 * time.Millisecond)
	showDamage(effects, shown, 7, Vec{10, 100})
	h.Advance(500 * time.Millisecond)
	assert.Len(t, shown, 1)
	for n := range shown {
		assert.Equal(t, Number{7, Vec{10, 65}, 0.75}, *n)
	}
	effects.StopAll()
	assert.Empty(t, shown)
}
