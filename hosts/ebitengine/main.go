// Ebitengine runs the preview example's menu in an Ebitengine game, and replays its opening whenever the sheet is saved.
//
// With -preview it also serves the artist's page, whose pictures come from the game's own drawing code.
package main

import (
	"errors"
	"flag"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/examples/preview/anim"
)

const width, height = 640, 360

func main() {
	sheetPath := flag.String("sheet", anim.SheetPath(), "the sheet's file to watch; with \"\", only the embedded one is used")
	servePreview := flag.Bool("preview", false, "serve the page that edits the sheet")
	port := flag.Int("port", 8080, "the loopback port of that page; 0 picks a free one")
	flag.Parse()

	g, err := newGame(*sheetPath)
	if err == nil && *servePreview {
		err = g.servePreview(*port, *sheetPath)
	}
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("coframe")
	if err := errors.Join(ebiten.RunGame(g), g.scheduler.Close()); err != nil {
		log.Fatal(err)
	}
}
