package tween_test

import (
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// .ci/run has this test run with GOAMD64=v1 and v3, and in WebAssembly. A fused multiply and add changes the hash.
func TestALongRunHasTheSameBitsOnEveryBuild(t *testing.T) {
	eases := []tween.Ease{
		nil, tween.Hold, tween.InQuad, tween.OutQuad, tween.InOutQuad, tween.InCubic, tween.OutCubic, tween.InOutCubic,
		tween.InQuart, tween.OutQuart, tween.InOutQuart, tween.InQuint, tween.OutQuint, tween.InOutQuint,
		tween.InBack, tween.OutBack, tween.InOutBack, tween.InBounce, tween.OutBounce, tween.InOutBounce,
		tween.CubicBezier(0.3, 1.3, 0.5, 1), tween.CubicBezier(0.9, -0.2, 0.1, 0.7),
	}
	r, hash, random := testkit.New(t), fnv.New64a(), rand.New(rand.NewPCG(1, 2))
	type actor struct {
		x, travelled float64
		small        float32
		whole        int32
		p, tremor    vec
		ink          color.NRGBA
	}
	actors := make([]actor, len(eases))
	for i, e := range eases {
		g, a := r.NewGroup(), &actors[i]
		g.SetScale(float64(3+i) / 7)
		g.Start(co.Script(func(await co.Await) {
			for {
				to, d := float64(random.IntN(10000))/7, time.Duration(random.Int64N(1e9))
				clip := tween.NewClip(tween.Keys("x", &a.x).At(0, to, nil).At(d, -to/3, e))
				await(wait.Timeout(nil, d-d/9, wait.All(
					tween.To(&a.small, float32(to), d, e), tween.Yoyo(&a.whole, int32(to), d, e), tween.Move(&a.p, vec{to, -to}, d, e),
					tween.Color(&a.ink, color.NRGBA{R: uint8(d), G: uint8(d >> 8), A: uint8(d >> 16)}, d, e), tween.Shake(&a.tremor, to, d, i),
					clip.Blend(d/2),
				)))
				await(wait.All(tween.Toward(&a.x, to, 2222.2), tween.Along(&a.p, &a.travelled, 999.9, a.p, vec{to, 1}, vec{3, to})))
				a.travelled = 0
				_, _ = fmt.Fprint(hash, i, g.Now())
			}
		}))
	}
	for range 3000 {
		r.Frames(1)
		for _, a := range actors {
			_, _ = fmt.Fprint(hash, math.Float64bits(a.x), a.travelled, a.small, a.whole, a.p, a.tremor, a.ink)
		}
	}
	assert.Equal(t, "05f75695070dee7d", fmt.Sprintf("%016x", hash.Sum64()))
}

func TestParsedEasesAnglesAndCurvesHaveTheSameBitsOnEveryBuild(t *testing.T) {
	r, hash := testkit.New(t), fnv.New64a()
	texts := []string{"ease-in", "steps(7, jump-both)", "linear(0, 0.3, 1.1, 1)", "linear(0.1 3%, 0.7, 0.2 61% 70%, 1)", "InOutBack(2.3)"}
	angles, bees, birds := make([]float64, len(texts)), make([]vec, len(texts)), make([]vec, len(texts))
	for i, text := range texts {
		e, k := parsed(t, text), float64(i+1)/7
		spin := tween.NewClip(tween.AngleKeys("angle", &angles[i], 2*math.Pi).At(0, -k, nil).At(time.Second, 9.1, e))
		r.Play(wait.Sequence(tween.Turn(&angles[i], 5.3, 2*math.Pi, time.Second, e), spin.Blend(time.Second)))
		r.Play(tween.Along(&bees[i], nil, 33.3, tween.Curve(vec{k, 0.1}, vec{30.7, k}, vec{11.3, 19.9}, vec{k, 0.1})...))
		r.Play(tween.Chase(&birds[i], func() vec { return bees[i] }, 2*time.Second, e))
	}
	for range 120 {
		r.Frames(1)
		_, _ = fmt.Fprint(hash, angles, bees, birds)
	}
	assert.Equal(t, "99c5a95baa46869c", fmt.Sprintf("%016x", hash.Sum64()))
}
