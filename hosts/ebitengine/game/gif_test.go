package game

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"log"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"
)

//go:generate go test -run GIF -gif ../../../docs/game.gif

var gifPath = flag.String("gif", "", "write the README's GIF to this file, which needs a display")

// testRunner runs the tests inside Ebitengine's first Update, since pixels can be read only while a game runs.
type testRunner struct{ *testing.M }

func (r testRunner) Update() error            { r.Run(); return ebiten.Termination }
func (testRunner) Draw(*ebiten.Image)         {}
func (testRunner) Layout(int, int) (int, int) { return Width, Height }

func TestMain(m *testing.M) {
	if flag.Parse(); *gifPath == "" {
		m.Run()
	} else if err := ebiten.RunGame(testRunner{m}); err != nil {
		log.Fatal(err)
	}
}

func TestWriteTheReadmesGIF(t *testing.T) {
	if *gifPath == "" {
		t.Skip("go generate runs it")
	}
	p, screen := launch(t, "", ""), ebiten.NewImage(Width, Height)
	film, shown, ticks := new(gif.GIF), image.NewRGBA(screen.Bounds()), 0
	// roll plays until done, and films every second frame.
	roll := func(hands func() Keys, done func() bool) {
		p.hands = hands
		p.playUntil(func() bool {
			if ticks++; ticks%2 == 0 {
				frame := image.NewRGBA(shown.Rect)
				screen.Clear()
				p.Draw(screen)
				screen.ReadPixels(frame.Pix)
				film.Image, film.Delay = append(film.Image, changes(shown, frame)), append(film.Delay, 3+ticks/2%3/2) // 30 a second
				shown = frame
			}
			return done()
		})
	}
	after := func(frames int) func() bool { return func() bool { frames--; return frames < 0 } }
	idle := func() Keys { return Keys{} }

	p.playTo(moment{2, 0})
	p.press(Keys{Pause: true})
	p.press(Keys{Previous: true})
	p.playUntil(func() bool { return p.title.Anim.State() == "open" })
	p.hands = idle
	p.playUntil(after(40)) // the first picture stands for the GIF where that is not played, so the title must be whole
	roll(idle, after(60))
	roll(p.bot, func() bool { return p.world.popup.Anim.State() == "open" })
	roll(idle, after(50))
	p.press(Keys{Next: true})
	roll(idle, after(30))
	roll(p.bot, func() bool { return p.now() == moment{3, 50} })

	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, film))
	require.NoError(t, os.WriteFile(*gifPath, file.Bytes(), 0o666))
	require.Less(t, file.Len(), 2_000_000)
}

// changes returns the pixels of frame that differ from shown, in their 255 commonest colours. The rest are transparent.
func changes(shown, frame *image.RGBA) *image.Paletted {
	var changed []image.Point
	counts := map[color.RGBA]int{}
	for i := range Width * Height {
		if x, y := i%Width, i/Width; frame.RGBAAt(x, y) != shown.RGBAAt(x, y) {
			changed = append(changed, image.Pt(x, y))
			counts[frame.RGBAAt(x, y)]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) })
	palette := color.Palette{color.RGBA{}}
	for _, c := range commonest[:min(len(commonest), 255)] {
		palette = append(palette, c)
	}
	picture := image.NewPaletted(frame.Rect, palette)
	for _, at := range changed {
		picture.SetColorIndex(at.X, at.Y, uint8(1+palette[1:].Index(frame.At(at.X, at.Y))))
	}
	return picture
}
