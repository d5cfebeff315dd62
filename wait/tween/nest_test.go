package tween_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait/tween"
)

// line runs from one value to another in a second.
func line(x *float64, from, to float64) tween.Keyed[float64] {
	return tween.Keys("x", x).At(0, from, nil).At(time.Second, to, nil)
}

func TestTheNestedClipThatBeganLastWritesAVariable(t *testing.T) {
	var x float64
	nest := func(seconds time.Duration, tracks ...tween.Track) tween.Track {
		return tween.Nest(seconds*time.Second, tween.NewClip(tracks...))
	}
	up, down, own := line(&x, 0, 100), line(&x, 200, 100), tween.Keys("x", &x).At(0, 7, nil)
	twice := tween.NewClip(up)
	for name, test := range map[string]struct {
		tracks []tween.Track
		want   []float64 // at 0.5, 1.5 and 2.5 seconds
	}{
		"in turn":            {[]tween.Track{nest(0, up), nest(1, down)}, []float64{50, 150, 100}},
		"out of order, late": {[]tween.Track{nest(2, down), nest(1, up)}, []float64{0, 50, 150}},
		"a tie":              {[]tween.Track{nest(1, up), nest(1, down)}, []float64{200, 150, 100}},
		"twice":              {[]tween.Track{tween.Nest(0, twice), tween.Nest(2*time.Second, twice)}, []float64{50, 100, 50}},
		"deeper":             {[]tween.Track{nest(0, nest(2, up)), nest(1, down)}, []float64{200, 150, 50}},
		"one with no keys":   {[]tween.Track{nest(0, up), nest(1, tween.Keys("x", &x))}, []float64{50, 100, 100}},
		"as an angle":        {[]tween.Track{nest(0, up), nest(1, tween.AngleKeys("x", &x, 360).At(0, 9, nil))}, []float64{50, 9, 9}},
		"own track last":     {[]tween.Track{nest(0, up), nest(1, down), own}, []float64{7, 7, 7}},
		"own track first":    {[]tween.Track{own, nest(1, up)}, []float64{0, 50, 100}},
		"own track between":  {[]tween.Track{nest(0, up), own, nest(1, down)}, []float64{7, 150, 100}},
	} {
		c, r := tween.NewClip(append(test.tracks, tween.Lasts(3*time.Second))...), testkit.New(t)
		var sought, forward, backward [3]float64
		for i := range sought {
			c.Seek(time.Duration(i)*time.Second + 500*milli)
			sought[i] = x
		}
		r.Play(c.FromStart())
		for i := range forward {
			r.Frames(30)
			forward[i] = x
			r.Frames(30)
		}
		r.Play(c.Backward())
		for i := range backward {
			r.Frames(30)
			backward[2-i] = x
			r.Frames(30)
		}
		assert.Equal(t, [][]float64{test.want, test.want, test.want}, [][]float64{sought[:], forward[:], backward[:]}, name)
	}
}

func TestAClipThatIsNestedTwiceHasThePlayheadAndTheCuesOfEach(t *testing.T) {
	r := testkit.New(t)
	var inner *tween.Clip
	inner = tween.NewClip(tween.Cue("step", func() { r.Note(r.Now(), inner.Now()) }, 250*milli), tween.Lasts(time.Second))
	r.Play(tween.NewClip(tween.Nest(2*time.Second, inner), tween.Nest(0, inner)).FromStart())
	r.Pass(time.Minute)
	r.Expect("250ms 250ms", "2.25s 250ms")
	assert.Equal(t, time.Second, inner.Now())
}

// A large clip writes only the nested clips that may have moved.
func TestALargeClipPlaysAsItSeeks(t *testing.T) {
	type state struct {
		x   [300]float64
		ink [300]color.NRGBA
	}
	build := func(s *state, cue func()) *tween.Clip {
		random := rand.New(rand.NewPCG(1, 2))
		var tracks []tween.Track
		for range 600 {
			i, length := random.IntN(len(s.x)), time.Duration(random.IntN(200))*milli
			tracks = append(tracks, tween.Nest(time.Duration(random.IntN(2000))*milli, tween.NewClip(
				tween.Keys("x", &s.x[i]).At(0, random.Float64(), nil).At(length, random.Float64(), nil),
				tween.ColorKeys("ink", &s.ink[i]).At(0, color.NRGBA{A: 255}, nil).At(length, color.NRGBA{R: 255, A: 255}, nil),
				tween.Keys("alpha", &s.ink[i].A).At(0, 9, nil),
				tween.Cue("cue", cue, length/2),
			)))
		}
		return tween.NewClip(tracks...)
	}
	var played, sought state
	var c *tween.Clip
	r, reference, checks := testkit.New(t), build(&sought, func() {}), 0
	check := func() {
		checks++
		reference.Seek(c.Now())
		assert.True(t, played == sought, "at %v", c.Now())
	}
	c = build(&played, check)
	for _, task := range []func() *co.Task{func() *co.Task { return r.Play(c.Forward()) }, func() *co.Task { return r.Play(c.Backward()) }} {
		for playing := task(); !playing.Done() && !t.Failed(); check() {
			r.Frames(1)
		}
	}
	assert.Greater(t, checks, 800)
}

func TestCuesOfNestedClipsCostInProportion(t *testing.T) {
	evaluations := func(clips int) (n int) {
		counted := func(t float64) float64 { n++; return t }
		var tracks []tween.Track
		for i := range clips {
			x := tween.Keys("x", new(float64)).At(0, 0, nil).At(10*milli, 1, counted)
			tracks = append(tracks, tween.Nest(time.Duration(i)*milli, tween.NewClip(x, tween.Cue("cue", func() {}, 0))))
		}
		r := testkit.New(t)
		r.TicksUntilDone(r.Play(tween.NewClip(tracks...).FromStart()), time.Second/60)
		return n
	}
	assert.Less(t, evaluations(3000), 11*evaluations(300))
}

func TestATrackIsBuiltInMemoryThatGrowsWithItsKeys(t *testing.T) {
	const keys = 20_000
	x := 0
	var c *tween.Clip
	require.Less(t, testkit.Allocated(func() {
		track := tween.Keys("x", &x)
		for i := range keys {
			track = track.At(time.Duration(keys-i)*milli, keys-i, nil)
		}
		c = tween.NewClip(track)
	}), int64(500*keys))
	c.Seek(1234 * milli)
	assert.Equal(t, 1234, x)
}

func TestCopiesOfATrackShareNoLaterKey(t *testing.T) {
	x := 0
	base := tween.Keys("x", &x).At(0, 1, nil).At(1, 2, nil).At(2, 3, nil)
	var got []int
	for _, track := range []tween.Track{base.At(3, 40, nil), base.At(3, 50, nil), base} {
		tween.NewClip(track).Seek(3)
		got = append(got, x)
	}
	assert.Equal(t, []int{40, 50, 3}, got)
}

// BenchmarkClipGrowth reports what ten times the size costs: about 10 if the cost is linear.
func BenchmarkClipGrowth(b *testing.B) {
	item := func() []tween.Track {
		return []tween.Track{tween.Keys("x", new(float64)).At(0, 0, nil).At(10*milli, 1, nil), tween.Cue("cue", func() {}, 0)}
	}
	for name, build := range map[string]func(n int) *tween.Clip{
		"keys": func(n int) *tween.Clip {
			track := tween.Keys("x", new(int))
			for i := range 10 * n {
				track = track.At(time.Duration(i)*milli, i, nil)
			}
			return tween.NewClip(track)
		},
		"nested": func(n int) *tween.Clip {
			var tracks []tween.Track
			for i := range n {
				tracks = append(tracks, tween.Nest(time.Duration(i)*milli, tween.NewClip(item()...)))
			}
			return tween.NewClip(tracks...)
		},
		"deep": func(n int) *tween.Clip {
			c := tween.NewClip()
			for range n {
				c = tween.NewClip(append(item(), tween.Nest(milli, c))...)
			}
			return c
		},
	} {
		b.Run(name, func(b *testing.B) {
			cost := func(n int) float64 {
				began := time.Now()
				for range b.N {
					s := co.New()
					for task := s.Play(build(n).FromStart()); !task.Done(); {
						require.NoError(b, s.Tick(time.Second/60), fmt.Sprint(n))
					}
					require.NoError(b, s.Close())
				}
				return time.Since(began).Seconds()
			}
			b.ReportMetric(cost(5000)/cost(500), "x")
		})
	}
}
