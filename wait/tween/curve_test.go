package tween_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func asComplex(v vec) complex128 { return complex(v.X, v.Y) }
func size(z complex128) float64  { return math.Hypot(real(z), imag(z)) }

// catmullRom is Barry and Goldman's pyramid, a fraction u of the way from p[1] to p[2].
func catmullRom(p []vec, u float64) complex128 {
	var knots [4]float64
	var z [4]complex128
	for i := range z {
		if z[i] = asComplex(p[i]); i > 0 {
			knots[i] = knots[i-1] + math.Sqrt(size(z[i]-z[i-1]))
		}
	}
	t := knots[1] + u*(knots[2]-knots[1])
	mix := func(a, b complex128, from, to int) complex128 {
		return a + (b-a)*complex((t-knots[from])/(knots[to]-knots[from]), 0)
	}
	middle := mix(z[1], z[2], 1, 2)
	return mix(mix(mix(z[0], z[1], 0, 1), middle, 0, 2), mix(middle, mix(z[2], z[3], 2, 3), 1, 3), 1, 2)
}

func distanceToPath(z complex128, path []vec) float64 {
	least := math.Inf(1)
	for i := range path[1:] {
		a, b := asComplex(path[i]), asComplex(path[i+1])
		least = min(least, size(z-a-(b-a)*complex(min(max(real((z-a)/(b-a)), 0), 1), 0)))
	}
	return least
}

func TestACurveKeepsToTheCentripetalSpline(t *testing.T) {
	coordinate := rapid.Map(rapid.IntRange(-100_000, 100_000), func(n int) float64 { return float64(n) / 100 })
	point := rapid.Custom(func(t *rapid.T) vec { return vec{coordinate.Draw(t, "x"), coordinate.Draw(t, "y")} })
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfNDistinct(point, 3, 6, rapid.ID).Draw(t, "points")
		last := len(points) - 1
		beyond := func(end, inner vec) vec { return vec{2*end.X - inner.X, 2*end.Y - inner.Y} }
		before, after := beyond(points[0], points[1]), beyond(points[last], points[last-1])
		if rapid.Bool().Draw(t, "closed") {
			points, before, after = append(points, points[0]), points[last], points[1]
		}
		path, all := tween.Curve(points...), slices.Concat([]vec{before}, points, []vec{after})
		require.Subset(t, path, points)
		require.Equal(t, []vec{points[0], points[len(points)-1]}, []vec{path[0], path[len(path)-1]})
		for i := range points[1:] {
			for u := 0.03; u < 1; u += 0.07 {
				require.Less(t, distanceToPath(catmullRom(all[i:], u), path), size(asComplex(points[i+1])-asComplex(points[i]))/1000)
			}
		}
	})
}

func TestACurveTakesEqualPointsAndFewOnes(t *testing.T) {
	a, b, c := vec{0, 0}, vec{10, 0}, vec{10, 10}
	assert.Equal(t, tween.Curve(a, b, c, a), tween.Curve(a, a, b, b, b, c, a, a))
	assert.Empty(t, tween.Curve[vec]())
	assert.Equal(t, []vec{a}, tween.Curve(a, a))
	assert.Equal(t, []vec{a, b}, tween.Curve(a, b))
	for _, p := range tween.Curve(a, b, a) {
		assert.True(t, p.X >= 0 && p.X <= 10 && p.Y == 0, p)
	}
	assert.Subset(t, tween.Curve(image.Pt(0, 0), image.Pt(100, 100), image.Pt(200, 0)), []image.Point{{100, 100}, {200, 0}})
}

func TestChaseEndsOnATargetThatMoves(t *testing.T) {
	r := testkit.New(t)
	coin := vec{0, 40}
	task := r.Play(tween.Chase(&coin, func() vec { return vec{100 * r.Now().Seconds(), 0} }, time.Second, nil))
	r.Pass(500 * milli)
	assert.Equal(t, vec{25, 20}, coin)
	r.Pass(time.Minute)
	assert.Equal(t, vec{100, 0}, coin, "where the target was at the deadline")
	assert.True(t, task.Done())
}

func TestAChaseOfANaNFailsItsTask(t *testing.T) {
	s, p := co.New(), vec{1, 2}
	s.Play(tween.Chase(&p, func() vec { return vec{Y: math.NaN()} }, time.Second, nil))
	assert.ErrorContains(t, s.Close(), "tween.Chase: given a NaN")
	assert.Equal(t, vec{1, 2}, p)
}

func TestNoMotionAllocatesWhileItMoves(t *testing.T) {
	r := testkit.New(t)
	var x float64
	var p vec
	creeping, following := &tween.Spring{Period: time.Hour, Bounce: -0.5}, &tween.Spring{Period: time.Second, Bounce: -0.5}
	hop := tween.NewClip(tween.AngleKeys("x", &x, 360).At(0, 0, nil).At(30*milli, 9, nil), tween.Cue("a", func() {}, 10*milli), tween.Lasts(40*milli))
	twice := tween.NewClip(tween.Nest(0, hop), tween.Nest(50*milli, hop), tween.Cue("b", func() {}, 20*milli))
	for _, step := range []wait.Instruction{
		tween.Turn(&x, 90, 360, 50*milli, parsed(t, "steps(3)")), tween.Chase(&p, func() vec { return vec{x, 1} }, 50*milli, parsed(t, "OutBack(3)")),
		tween.To(&x, 1, 50*milli, parsed(t, "linear(0, 0.25 75%, 1)")), tween.Along(&p, nil, 100, tween.Curve(vec{}, vec{3, 4}, vec{9, 0})...),
		creeping.To(1), following.Follow(hundred), wait.Sequence(twice.Section("b", ""), twice.Blend(30*milli), twice.Section("b", "b")),
	} {
		r.Play(wait.Loop(step))
	}
	r.Frames(60)
	assert.Zero(t, testkit.Allocations(func() {
		for range 60 {
			_ = r.Tick(time.Second / 60) // a failure would allocate
		}
	}))
	assert.Equal(t, 7, r.Len())
}
