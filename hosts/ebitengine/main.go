// Emberwatch is a small action game. This file gives it a window and a keyboard, and the package game has the rest.
// Quit or kill it at any moment, and it goes on from there the next time.
package main

import (
	"context"
	"errors"
	"flag"
	"image"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/coframe/coframe/coebiten"
	"github.com/coframe/coframe/hosts/ebitengine/game"
)

func main() {
	config, _ := os.UserConfigDir() // with none, the folder is made here
	dir := flag.String("dir", filepath.Join(config, "coframe-emberwatch"), "the folder for the saved game")
	sheetPath := flag.String("sheet", game.SheetPath, "the sheet's file to watch")
	flag.Parse()

	g, err := game.Open(*dir, *sheetPath, readKeys)
	if err != nil {
		log.Fatal(err)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, stop) // so that a second Ctrl+C ends a game that is stuck
	ebiten.SetWindowTitle("Emberwatch")
	ebiten.SetWindowSize(game.Width, game.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := errors.Join(ebiten.RunGame(window{g, interrupted}), g.Close()); err != nil {
		log.Fatal(err)
	}
}

type window struct {
	*game.Game
	interrupted context.Context
}

func (w window) Update() error {
	if err := w.Tick(coebiten.Delta()); err != nil {
		log.Print(err) // one task has failed; to return that would end the game
	}
	if w.Over || w.interrupted.Err() != nil {
		return ebiten.Termination
	}
	return nil
}

func (window) Layout(int, int) (width, height int) { return game.Width, game.Height }

func readKeys() game.Keys {
	held := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }
	pressed := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, inpututil.IsKeyJustPressed) }
	return game.Keys{
		Left: held(ebiten.KeyLeft, ebiten.KeyA), Right: held(ebiten.KeyRight, ebiten.KeyD),
		Up: held(ebiten.KeyUp, ebiten.KeyW), Down: held(ebiten.KeyDown, ebiten.KeyS), Swing: held(ebiten.KeySpace),
		Previous: pressed(ebiten.KeyUp, ebiten.KeyW), Next: pressed(ebiten.KeyDown, ebiten.KeyS),
		Confirm: pressed(ebiten.KeyEnter), Pause: pressed(ebiten.KeyEscape), Rewind: pressed(ebiten.KeyR),
		Click: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), Pointer: image.Pt(ebiten.CursorPosition()),
	}
}
