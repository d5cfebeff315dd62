package preview_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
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
