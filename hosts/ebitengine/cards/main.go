// Cards gives the card game of examples/cards a window, a keyboard, a mouse and sound. Escape lists its keys.
// Quit at any moment, and it goes on from there the next time.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/examples/cards"
)

func main() {
	var options cards.Options
	config, _ := os.UserConfigDir() // with none, the folder is made here
	flag.StringVar(&options.Dir, "dir", filepath.Join(config, "coframe-cards"), "the folder for the saved game, tapes and reports")
	flag.StringVar(&options.Sheet, "sheet", cards.SheetPath(), "the sheet's file to watch; with \"\", only the embedded one is used")
	flag.StringVar(&options.Replay, "replay", "", "a tape to play")
	flag.Parse()
	options.Speaker = newSpeaker()
	if err := run(options); err != nil {
		log.Fatal(err)
	}
}

func run(options cards.Options) error {
	session, err := cards.Open(options)
	if err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(interrupted, stop) // so that a second Ctrl+C ends a game that is stuck

	ebiten.SetWindowTitle("Moon Keep")
	ebiten.SetWindowSize(cards.Width, cards.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	w := &window{session: session, interrupted: interrupted, picture: image.NewRGBA(image.Rect(0, 0, cards.Width, cards.Height))}
	return errors.Join(ebiten.RunGame(w), session.Close())
}

type window struct {
	session     *cards.Session
	interrupted context.Context
	picture     *image.RGBA
	tapeEnded   bool
}

func (w *window) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyQ) || w.interrupted.Err() != nil {
		return ebiten.Termination
	}
	if !w.tapeEnded {
		w.tick()
	}
	w.session.Point(image.Pt(ebiten.CursorPosition()))
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		w.session.Press("Click")
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		w.session.Press(strings.TrimPrefix(strings.TrimPrefix(key.String(), "Digit"), "Arrow"))
	}
	return nil
}

func (w *window) tick() {
	switch err := w.session.Tick(); {
	case errors.Is(err, tape.ErrEnd):
		w.tapeEnded = true
		fmt.Println("The tape has ended.")
	case err != nil:
		log.Print(err) // to return it would end the game
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	w.session.Draw(w.picture)
	screen.WritePixels(w.picture.Pix)
}

func (*window) Layout(int, int) (int, int) { return cards.Width, cards.Height }
