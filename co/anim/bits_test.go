package anim_test

import (
	"fmt"
	"hash/fnv"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait/tween"
)

// .ci/run has this test run with GOAMD64=v1 and v3, and in WebAssembly. A fused multiply and add changes the hash.
func TestAnimatorsHaveTheSameBitsOnEveryBuild(t *testing.T) {
	random, hash := rand.New(rand.NewPCG(1, 2)), fnv.New64a()
	var states []anim.State
	for i := range 6 {
		state := anim.State{Name: fmt.Sprint(i), Loop: i == 0, Keys: anim.Keys{}}
		for _, track := range []string{"box/x", "box/scale", "box/scale y", "box/alpha", "box/tint", "lid/y", "lid/scale x", "lid/tint", "glow"} {
			for range random.IntN(4) {
				state.Keys[track] = append(state.Keys[track], anim.Key{
					At: time.Duration(random.Int64N(3e8)), Value: float64(1+random.IntN(20)) / 7,
					Color: color.NRGBA{R: uint8(random.Uint32()), G: uint8(random.Uint32())}, Ease: tween.OutBack,
				})
			}
		}
		states = append(states, state)
	}
	b := newBench(t, boxRig(states...), `{"numbers": {"box/box/pivot x": 3.3, "box/lid/pivot y": -0.7, "box/lid/x": 1.1, "box/box/rotation": 90}}`)
	for frame := range 2000 {
		switch state := states[random.IntN(len(states))].Name; frame % 21 {
		case 0, 6:
			b.a.Set(state)
		case 9:
			b.Play(b.a.Play(state))
		}
		b.Frames(1)
		for p := range b.a.Parts(anim.At(0.1, 0.7).Scale(1.3, -0.9).At(0.3, 1.7).Scale(0.7, 1.1).At(1.9, 2.3)) {
			_, _ = fmt.Fprint(hash, p, b.a.Number("glow"))
		}
	}
	assert.Equal(t, "26286d87abc5aa47", fmt.Sprintf("%016x", hash.Sum64()))
}
