package tween_test

import (
	"image/color"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

const ms = time.Millisecond

func TestMain(m *testing.M) { testkit.Main(m, 300) }

// trace plays step at 10 ms a tick, and returns *p after its start and after each tick.
func trace[T any](t require.TestingT, p *T, step wait.Instruction) []T {
	s := co.New()
	task := s.Play(step)
	values := []T{*p}
	for !task.Done() {
		require.NoError(t, s.Tick(10*ms))
		values = append(values, *p)
	}
	require.NoError(t, s.Close())
	return values
}

func exact[T tween.Number](v T) *big.Float {
	f := new(big.Float).SetPrec(200)
	switch {
	case T(1)/2 != 0:
		return f.SetFloat64(float64(v))
	case v < 0:
		return f.SetInt64(int64(v))
	}
	return f.SetUint64(uint64(v))
}

func checkType[T tween.Number](t *testing.T, values *rapid.Generator[T], lowest, highest T) {
	values = rapid.OneOf(values, rapid.Just(lowest), rapid.Just(highest))
	rapid.Check(t, func(t *rapid.T) {
		from, to := values.Draw(t, "from"), values.Draw(t, "to")
		ease := rapid.SampledFrom([]tween.Ease{tween.Linear, tween.InOutBack, tween.OutElastic}).Draw(t, "ease")
		v := from
		got := trace(t, &v, tween.To(&v, to, 160*ms, ease))
		require.Equal(t, []T{from, to}, []T{got[0], got[16]})
		if T(1)/2 != 0 {
			return
		}
		for i, v := range got {
			span := exact(to).Sub(exact(to), exact(from))
			size, _ := span.Float64()
			want := span.Add(exact(from), span.Mul(span, exact(ease(float64(i)/16))))
			if want.Cmp(exact(lowest)) < 0 {
				want = exact(lowest)
			} else if want.Cmp(exact(highest)) > 0 {
				want = exact(highest)
			}
			miss, _ := want.Sub(want, exact(v)).Float64()
			require.LessOrEqual(t, math.Abs(miss), 0.5+math.Abs(size)*1e-15, "frame %d of %v", i, got)
		}
	})
}

func TestEveryNumberTypeRoundsSaturatesAndEndsExactly(t *testing.T) {
	checkType(t, rapid.Int8(), math.MinInt8, math.MaxInt8)
	checkType(t, rapid.Int16(), math.MinInt16, math.MaxInt16)
	checkType(t, rapid.Int32(), math.MinInt32, math.MaxInt32)
	checkType(t, rapid.Int64(), math.MinInt64, math.MaxInt64)
	checkType(t, rapid.Int(), math.MinInt, math.MaxInt)
	checkType(t, rapid.Uint8(), 0, math.MaxUint8)
	checkType(t, rapid.Uint16(), 0, math.MaxUint16)
	checkType(t, rapid.Uint32(), 0, math.MaxUint32)
	checkType(t, rapid.Uint64(), 0, math.MaxUint64)
	checkType(t, rapid.Uint(), 0, math.MaxUint)
	checkType(t, rapid.Uintptr(), 0, ^uintptr(0))
	checkType(t, rapid.Make[time.Duration](), math.MinInt64, math.MaxInt64)
	checkType(t, rapid.Float32(), -math.MaxFloat32, math.MaxFloat32)
	checkType(t, rapid.Float64(), -math.MaxFloat64, math.MaxFloat64)
}

func TestChainedTweensLoseNoTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var x float64
		var total time.Duration
		var steps []wait.Instruction
		for _, n := range rapid.SliceOfN(rapid.Int64Range(0, 40e6), 1, 10).Draw(t, "lengths") {
			total += time.Duration(n)
			steps = append(steps, tween.To(&x, float64(total), time.Duration(n), nil))
		}
		for i, got := range trace(t, &x, wait.Sequence(steps...)) {
			require.InDelta(t, float64(min(time.Duration(i)*10*ms, total)), got, 1e-6)
		}
	})
}

func TestATweenReadsItsStartWhenItBegins(t *testing.T) {
	h := cotest.New(t)
	x := 5.0
	move := tween.To(&x, 100, time.Second, nil)
	for _, start := range []float64{20, 60, 60} {
		h.Play(wait.Sequence(wait.Seconds(1), move))
		x = start
		h.Advance(1500 * ms)
		h.StopAll()
		h.Frames(1)
		assert.Equal(t, (start+100)/2, x)
	}
	assert.Equal(t, []float64{80, 0, 1, 2}, trace(t, &x, wait.Sequence(wait.Duration(10*ms), tween.FromTo(&x, 0, 2, 20*ms, nil))))
	assert.Equal(t, []float64{7}, trace(t, &x, tween.To(&x, 7, 0, nil)))
}

func TestColor(t *testing.T) {
	c := color.NRGBA{R: 255, A: 255}
	last := c
	for _, got := range trace(t, &c, tween.Color(&c, color.NRGBA{A: 255}, time.Second, tween.OutBack)) {
		require.Equal(t, color.NRGBA{R: min(got.R, last.R), A: 255}, got, "an overshoot never wraps")
		last = got
	}

	c = color.NRGBA{G: 255}
	assert.Equal(t, []color.NRGBA{{G: 255}, {R: 200, A: 128}, {R: 200, A: 255}},
		trace(t, &c, tween.Color(&c, color.NRGBA{R: 200, A: 255}, 20*ms, nil)), "transparent green never shows")
	assert.Equal(t, color.NRGBA{R: 167, B: 33, A: 153}, trace(t, &c, tween.Color(&c, color.NRGBA{B: 200, A: 51}, 20*ms, nil))[1])
}

func TestStaggerSaturates(t *testing.T) {
	h := cotest.New(t)
	begun := 0
	count := wait.Do(func() { begun++ })
	h.Play(tween.Stagger(math.MaxInt64/2+1, count, count, count, count))
	assert.Equal(t, 1, begun)
	assert.True(t, h.Play(tween.Stagger(-1, count, count)).Done())
}

func TestMisusePanicsAtTheCall(t *testing.T) {
	for name, call := range map[string]func(){
		"To: p":         func() { tween.To[int](nil, 1, 1, nil) },
		"To: given":     func() { tween.To(new(float64), math.NaN(), 1, nil) },
		"FromTo":        func() { tween.FromTo(new(float64), math.NaN(), 1, 1, nil) },
		"Color":         func() { tween.Color(nil, color.NRGBA{}, 1, nil) },
		"Value":         func() { tween.Value(new(int), 1, 1, nil, nil) },
		"CubicBezier(2": func() { tween.CubicBezier(2, 0, 1, 1) },
		"CubicBezier(0": func() { tween.CubicBezier(0, math.NaN(), 1, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() { assert.Contains(t, recover(), "tween."+name) }()
			call()
		})
	}
}

func TestColorOvershootsAsCSSDoes(t *testing.T) {
	r := testkit.New(t)
	var c color.NRGBA
	r.Play(tween.Color(&c, color.NRGBA{R: 100, G: 100, B: 100, A: 255}, time.Second, func(float64) float64 { return 1.3 }))
	assert.Equal(t, color.NRGBA{R: 130, G: 130, B: 130, A: 255}, c)
}

func TestTweensThatRunSideBySideEachKeepTheirOwnPace(t *testing.T) {
	r := testkit.New(t)
	calls := 0
	own := func(p float64) float64 { calls++; return p }
	var v [8]float64
	r.Play(wait.All(
		tween.To(&v[0], 16, time.Second, tween.InQuad), tween.To(&v[1], -32, time.Second, tween.InQuad),
		tween.To(&v[2], 16, time.Second, tween.OutQuad), tween.To(&v[3], 16, 2*time.Second, tween.OutQuad),
		tween.To(&v[4], 16, time.Second, own), tween.To(&v[5], 16, time.Second, own),
		tween.To(&v[6], 16, time.Second, nil)))
	r.Pass(time.Second / 4)
	r.Play(tween.To(&v[7], 16, time.Second, nil))
	calls = 0
	assert.NoError(t, r.Tick(time.Second/4))
	assert.Equal(t, [...]float64{4, -8, 12, 7, 8, 8, 8, 4}, v)
	assert.Equal(t, 2, calls, "the user's own ease is called for each tween")
}
