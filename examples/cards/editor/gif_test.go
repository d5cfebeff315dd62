package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:generate go test -run GIF -gif ../../../docs/cards.gif

var gifPath = flag.String("gif", "", "write the Battle scene to this GIF file")

// The editor's own GIF is about four times as large, with 30 frames a second and 256 colours in each.
func TestWriteTheManualsGIF(t *testing.T) {
	if *gifPath == "" {
		t.Skip("go generate runs it")
	}
	const delay = 6 // centiseconds
	var frames []*image.RGBA
	for i := range int(scenes[len(scenes)-1].Length.Seconds() * 100 / delay) {
		decoded, err := png.Decode(strings.NewReader(get(t, fmt.Sprint("get=frame&scene=Battle&t=", float64(i*delay)/100))))
		require.NoError(t, err)
		frame := image.NewRGBA(decoded.Bounds())
		draw.Draw(frame, frame.Rect, decoded, image.Point{}, draw.Src)
		frames = append(frames, frame)
	}

	palette := flatColors(frames)
	film := &gif.GIF{Config: image.Config{ColorModel: palette, Width: frames[0].Rect.Dx(), Height: frames[0].Rect.Dy()}}
	shown := image.NewRGBA(frames[0].Rect)
	for n, frame := range frames {
		changes := image.NewPaletted(frame.Rect, palette)
		for i := range changes.Pix {
			x, y := i%frame.Rect.Dx(), i/frame.Rect.Dx()
			want, have := frame.RGBAAt(x, y), shown.RGBAAt(x, y)
			if want == have {
				continue
			}
			// A moving edge may be a little off, which makes the file smaller.
			movingEdge := want != frames[max(n-1, 0)].RGBAAt(x, y) && want != frame.RGBAAt(x-1, y) && want != frame.RGBAAt(x+1, y)
			if nearest := palette.Convert(want); nearest != color.Color(have) && (!movingEdge || gap(want, have) > 72) {
				changes.Set(x, y, nearest)
				shown.Set(x, y, nearest)
			}
		}
		film.Image, film.Delay = append(film.Image, changes), append(film.Delay, delay)
	}
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, film))
	require.NoError(t, os.WriteFile(*gifPath, file.Bytes(), 0o600))
}

// flatColors returns transparent, and then the commonest colours that can be told apart.
func flatColors(frames []*image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range frames {
		for pixel := range slices.Chunk(frame.Pix, 4) {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 255}]++
		}
	}
	palette := color.Palette{color.RGBA{}}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		if apart := gap(c, palette.Convert(c).(color.RGBA)); len(palette) < 40 && (apart > 30 || apart > 3 && len(palette) < 14) {
			palette = append(palette, c)
		}
	}
	return palette
}

func gap(a, b color.RGBA) uint8 {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}
