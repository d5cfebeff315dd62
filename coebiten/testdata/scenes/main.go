// Scenes serves what the end-to-end tests of coebiten look at.
package main

import (
	"image"
	"image/color"
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/coebiten"
	"github.com/coframe/coframe/coebiten/editor"
)

func scene(name string, side int, draw func(*preview.Stage, *ebiten.Image)) preview.Scene {
	return preview.Scene{Name: name, Size: image.Pt(side, side), Length: time.Second, Setup: func(st *preview.Stage) error {
		editor.Draw(st, func(screen *ebiten.Image) { draw(st, screen) })
		return nil
	}}
}

func main() {
	// The atlas is a part of a larger picture. Its one cell is two pixels: a white one, and a blue one.
	picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
	picture.Set(5, 4, color.White)
	picture.Set(6, 4, color.RGBA{B: 255, A: 255})
	atlas := coebiten.Atlas{Sprite: &anim.Sprite{Cells: []anim.Cell{{Source: image.Rect(1, 0, 3, 1)}}},
		Image: ebiten.NewImageFromImage(picture).SubImage(image.Rect(4, 4, 8, 8)).(*ebiten.Image)}

	err := editor.Run(0, os.Args[1],
		scene("Part", 8, func(_ *preview.Stage, screen *ebiten.Image) {
			part := anim.At(8, 0).Scale(-2, 1)
			part.Bounds, part.Color = image.Rect(1, 3, 3, 4), color.NRGBA{R: 255, B: 255, A: 128}
			atlas.Draw(screen, part)
			coebiten.Fill(screen, part.At(0, 2), color.RGBA{R: 255, G: 255, A: 255})
		}),
		scene("Panic", 4, func(st *preview.Stage, screen *ebiten.Image) {
			if screen.Fill(color.White); st.Now() == time.Second {
				panic("no sprite")
			}
		}),
		// Each of its frames has the number of the Update that drew it as its colour, and dt in milliseconds.
		scene("Updates", 1, func(_ *preview.Stage, screen *ebiten.Image) {
			screen.Fill(color.RGBA{R: uint8(ebiten.Tick()), G: uint8(coebiten.Delta().Milliseconds()), A: 255})
		}),
	)
	if err != nil {
		log.Fatal(err)
	}
}
