package preview_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func filmOf(t *testing.T, s preview.Scene) *gif.GIF {
	var file bytes.Buffer
	require.NoError(t, preview.WriteGIF(&file, s))
	film, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	return film
}

func TestAGIFPlaysAtTrueSpeedAndEndsOnTheLastFrame(t *testing.T) {
	for length := time.Millisecond; length < 1200*time.Millisecond; length += 7 * time.Millisecond {
		s := sceneOf(func(st *preview.Stage) {
			var centiseconds uint8
			st.Play(tween.To(&centiseconds, uint8(length/1e7), length, nil))
			st.Draw(func(dst *image.RGBA) error { dst.Set(0, 0, color.Gray{Y: centiseconds}); return nil })
		})
		s.Length = length
		film, at, shown := filmOf(t, s), 0, 0
		for i, delay := range film.Delay {
			shown = int(film.Image[i].At(0, 0).(color.RGBA).R)
			require.GreaterOrEqual(t, delay, 2)
			require.InDelta(t, at, shown, 4, length)
			at += delay
		}
		require.EqualValues(t, max(length.Round(1e7)/1e7, 2), at, length)
		require.EqualValues(t, length/1e7, shown, length)
	}

	total := 0
	for _, delay := range filmOf(t, gauge).Delay {
		total += delay
	}
	assert.Equal(t, 110, total, "a scene with no Length lasts as long as its tasks")
}

// still returns a picture, and the one frame of its GIF.
func still(t *testing.T, at func(x, y int) color.Color) (*image.RGBA, *image.Paletted) {
	var drawn *image.RGBA
	s := sceneOf(func(st *preview.Stage) {
		st.Draw(func(dst *image.RGBA) error {
			for i := range 256 * 256 {
				dst.Set(i%256, i/256, at(i%256, i/256))
			}
			drawn = dst
			return nil
		})
	})
	s.Size = image.Pt(256, 256)
	film := filmOf(t, s)
	require.Len(t, film.Image, 1)
	return drawn, film.Image[0]
}

func TestAGIFKeepsUpTo256ColoursExact(t *testing.T) {
	for _, first := range []color.Color{color.Black, color.Transparent} {
		want, got := still(t, func(x, y int) color.Color {
			if n := uint8(x * y); n > 0 {
				return color.RGBA{R: n, G: n * 37, B: 200, A: 255}
			}
			return first
		})
		for i := range 256 * 256 {
			require.Equal(t, want.At(i%256, i/256), got.At(i%256, i/256))
		}
	}
}

func TestAGIFShowsGradientsWithoutBandsAndFlatAreasWithoutGrain(t *testing.T) {
	flat := color.RGBA{R: 100, G: 150, B: 77, A: 255}
	want, got := still(t, func(x, y int) color.Color {
		if y >= 192 {
			return flat
		}
		return color.RGBA{R: uint8(x), G: uint8(y), B: uint8(x / 2), A: 255}
	})
	red := func(picture image.Image, x, y int) float64 { return float64(picture.At(x, y).(color.RGBA).R) }
	bands := 0.0 // the mean error of strips four pixels wide, which is about as the eye sees them
	for x := 0; x < 256; x += 4 {
		strip := 0.0
		for i := range 4 * 192 {
			miss := red(got, x+i%4, i/4) - red(want, x+i%4, i/4)
			require.Less(t, math.Abs(miss), 24.0)
			strip += miss / (4 * 192)
		}
		bands += math.Abs(strip) / 64
		require.Equal(t, flat, got.At(x, 192+x%64))
	}
	assert.Less(t, bands, 1.0)
}

// composite returns the pictures of a GIF as a viewer shows them.
func composite(film *gif.GIF) (shown []*image.RGBA) {
	screen := image.NewRGBA(film.Image[0].Rect)
	for i, picture := range film.Image {
		draw.Draw(screen, picture.Rect, picture, picture.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
		if film.Disposal[i] == gif.DisposalBackground {
			draw.Draw(screen, picture.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return shown
}

var boxColor = color.RGBA{R: 255, G: 255, B: 255, A: 255}

// crossing is a box that comes in from the left over a still backdrop.
func crossing(backdrop func(x, y int) color.Color) preview.Scene {
	s := sceneOf(func(st *preview.Stage) {
		left := -20
		st.Play(tween.To(&left, 100, time.Second, nil))
		st.Draw(func(dst *image.RGBA) error {
			for i := range 128 * 64 {
				dst.Set(i%128, i/128, backdrop(i%128, i/128))
			}
			draw.Draw(dst, image.Rect(left, 20, left+20, 40), image.NewUniform(boxColor), image.Point{}, draw.Src)
			return nil
		})
	})
	s.Size = image.Pt(128, 64)
	return s
}

func TestStillPixelsKeepTheirColoursAndAMovingBoxLeavesNoTrail(t *testing.T) {
	gradient := func(x, y int) color.Color { return color.RGBA{R: uint8(x), G: uint8(3 * y), B: uint8(x + y), A: 255} }
	for name, backdrop := range map[string]func(x, y int) color.Color{
		"a gradient": gradient,
		"nothing":    func(int, int) color.Color { return color.Transparent },
		"a gradient with a hole": func(x, y int) color.Color {
			if x > 50 && x < 70 {
				return color.Transparent
			}
			return gradient(x, y)
		},
	} {
		film := filmOf(t, crossing(backdrop))
		assert.Zero(t, film.LoopCount, "it loops for ever")
		shown := composite(film)
		for _, picture := range shown[6:] {
			box, changed := 0, 0
			for i := range 128 * 64 {
				switch at := picture.RGBAAt(i%128, i/128); {
				case at == boxColor:
					box++
				case at != shown[0].RGBAAt(i%128, i/128):
					changed++
				}
			}
			require.Equal(t, []int{20 * 20, 0}, []int{box, changed}, name)
		}
	}
}

func TestOnePeriodOfALoopIsSeamless(t *testing.T) {
	s := sceneOf(func(st *preview.Stage) {
		var phase uint8
		st.Play(wait.Loop(tween.FromTo(&phase, 0, 60, time.Second, nil)))
		st.Draw(func(dst *image.RGBA) error { dst.Set(0, 0, color.Gray{Y: phase}); return nil })
	})
	s.Length = time.Second
	film, total := filmOf(t, s), 0
	require.Len(t, film.Image, 30)
	for i, picture := range film.Image {
		assert.EqualValues(t, 2*i, picture.At(0, 0).(color.RGBA).R)
		assert.InDelta(t, 3.5, film.Delay[i], 0.5)
		total += film.Delay[i]
	}
	assert.Equal(t, 100, total)
}

func TestARecordingCountsItsProgressAndLetsOtherRequestsIn(t *testing.T) {
	var h http.Handler
	var others sync.WaitGroup
	var draws atomic.Int32
	var ask sync.Once
	answeredAt := int32(0)
	s := sceneOf(func(st *preview.Stage) {
		assert.NoError(t, gauge.Setup(st))
		isOther := st.Number("other", 0, 0, 1) == 1
		st.Draw(func(dst *image.RGBA) error {
			if isOther {
				answeredAt = draws.Load()
				return nil
			}
			dst.Set(0, 0, color.Gray{Y: uint8(draws.Add(1))})
			ask.Do(func() {
				others.Add(1)
				go func() { defer others.Done(); get(h, "/?get=frame&scene=s&number.other=1") }()
			})
			runtime.Gosched()
			return nil
		})
	})
	s.Length = 10 * time.Minute
	h = preview.Handler(s)
	reply := get(h, "/?get=film&scene=s").Body.Bytes()
	others.Wait()
	assert.Less(t, answeredAt, draws.Load())
	require.True(t, bytes.HasPrefix(reply, []byte(strings.Repeat(".", 100)+"GIF")))
	assert.EqualValues(t, 18001, draws.Load(), "no frame is lost or drawn twice")
}
