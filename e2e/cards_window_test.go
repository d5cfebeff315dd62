//go:build linux

package e2e_test

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

func TestTheCardGameIsPlayedResumedAndReplayedInItsWindow(t *testing.T) {
	program, display, dir := child.Build(t, "../hosts/ebitengine/cards"), screen.Start(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "save.json"), []byte(`{"Seed": 6}`), 0o600)) // which deals Storm second
	shows := func(x, y int, r, g, b uint8) func() {
		return func() { display.AwaitPixel(x, y, color.NRGBA{R: r, G: g, B: b, A: 255}) }
	}
	moon, energy, menu := shows(300, 100, 0xe9, 0xdc, 0xc9), shows(56, 293, 0xff, 0xc8, 0x57), shows(180, 290, 0x3b, 0x31, 0x66)
	woundedBat := shows(560, 222, 0x12, 0x14, 0x2b)
	// Ebitengine polls its keys, so each is held until it has had its effect.
	hold := func(key string, until func()) {
		display.Input("keydown " + key)
		until()
		display.Input("keyup " + key)
	}

	game := child.Start(t, program, "-dir", dir)
	quit := func() { require.NoError(t, game.Wait()) }
	moon()
	hold("space", energy)
	hold("2", woundedBat)
	hold("q", quit)

	game = child.Start(t, program, "-dir", dir)
	woundedBat()
	hold("Escape", menu)
	require.NoError(t, game.Process.Kill()) // the tape has the open menu, which no checkpoint does
	require.Error(t, game.Wait())

	game = child.Start(t, program, "-dir", dir, "-replay", filepath.Join(dir, "session.tape"))
	game.Await("The tape has ended.")
	menu()
}
