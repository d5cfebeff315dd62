package game

import (
	"embed"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/coebiten"
	"github.com/coframe/coframe/wait/tune"
)

// The screen's size.
const (
	Width  = 640
	Height = 360
)

// Middle is the middle of the screen, where a pixel of the art is two of the screen's.
var Middle = anim.At(Width/2, Height/2).Scale(2, 2)

//go:generate go run ./drawart
//go:embed art
var artFiles embed.FS

var atlases = func() map[string]*coebiten.Atlas {
	loaded, err := coebiten.LoadAtlases(artFiles, "art")
	if err != nil {
		panic(err) // the files are embedded, so the first run after an export finds this
	}
	return loaded
}()

// atlasOf returns the atlas that has the first word of a part's name, or nil for a part with no picture.
func atlasOf(part string) *coebiten.Atlas {
	name, _, _ := strings.Cut(part, " ")
	return atlases[name]
}

// A Figure is an animator, and what the game shows in its parts besides their sprites.
type Figure struct {
	Anim   *anim.Animator
	texts  map[string]string  // by the name of the part
	inside map[string]*Figure // by the name of the part
}

// NewFigure returns a figure in its rig's first state.
func NewFigure(g *co.Group, rig *anim.Rig, sheet *tune.Sheet) *Figure {
	return &Figure{anim.New(g, rig, sheet), map[string]string{}, map[string]*Figure{}}
}

// Draw draws the figure in a place.
func (f *Figure) Draw(screen *ebiten.Image, in anim.Placed) {
	for part := range f.Anim.Parts(in) {
		atlasOf(part.Name).Draw(screen, part)
		drawText(screen, f.texts[part.Name], part)
		if inner := f.inside[part.Name]; inner != nil {
			inner.Draw(screen, part)
		}
	}
}

// drawText centres text on a part. The font has a cell for each character from the space to Z.
func drawText(screen *ebiten.Image, text string, in anim.Placed) {
	font := atlases["font"]
	for i, letter := range strings.ToUpper(text) {
		glyph := in.At(float64(6*i-3*len(text)), -4.5)
		glyph.Cell = int(letter - ' ')
		glyph.Bounds.Min = font.Sprite.Cells[glyph.Cell].Offset
		font.Draw(screen, glyph)
	}
}
