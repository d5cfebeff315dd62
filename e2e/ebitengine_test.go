//go:build linux

package e2e_test

import (
	"encoding/json"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

var (
	selectedButton = color.NRGBA{R: 0xc7, G: 0x30, B: 0x3f, A: 255}
	fullHeart      = color.NRGBA{R: 0xf0, G: 0x46, B: 0x54, A: 255}
	emptyHeart     = color.NRGBA{R: 0x3a, G: 0x3a, B: 0x63, A: 255}
)

const actionSheet = "../hosts/ebitengine/game/sheet.json"

// actionSheetWith returns the path of a copy of the action game's sheet, in which some clips have other keys in one track.
func actionSheetWith(t *testing.T, track, keys string, clips ...string) string {
	var sections map[string]json.RawMessage
	var all map[string]map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(textAt(t, actionSheet)), &sections))
	require.NoError(t, json.Unmarshal(sections["clips"], &all))
	for _, clip := range clips {
		all[clip][track] = json.RawMessage(keys)
	}
	var err error
	sections["clips"], err = json.Marshal(all)
	require.NoError(t, err)
	text, err := json.Marshal(sections)
	require.NoError(t, err)
	return sheetWith(t, string(text))
}

func TestTheActionGameIsPlayedKilledResumedAndRewoundInItsWindow(t *testing.T) {
	program, display, dir := child.Build(t, "../hosts/ebitengine"), screen.Start(t), t.TempDir()
	shows := func(x, y int, c color.NRGBA) func() { return func() { display.AwaitPixel(x, y, c) } }
	titleRow := func(row int) func() { return shows(230, 184+44*row, selectedButton) }
	popupRow := func(row int) func() { return shows(230, 154+42*row, selectedButton) }
	hurt := shows(61, 21, emptyHeart)
	pressUntilWhole := func(key string) {
		require.Eventually(t, func() bool {
			display.Input("key " + key + " sleep 0.5")
			return screen.Near(fullHeart, display.Capture().NRGBAAt(61, 21))
		}, time.Minute, time.Millisecond)
	}

	// The game runs in real time. So that a slow test loses no race with it, the first blow stuns the hero for good.
	game := child.Start(t, program, "-dir", dir, "-sheet", actionSheetWith(t, "(lasts)", `[{"at": "9m"}]`, "hero/flinch"))
	titleRow(0)()
	display.Input("mousemove 320 228")
	titleRow(1)()
	display.Input("click 1")

	t.Log("Enter skips the opening, or comes too early and does nothing")
	pressUntilWhole("Return")
	require.Contains(t, textAt(t, filepath.Join(dir, "save.json")), `"Wave"`)

	t.Log("a hero who stands still is hurt, and still is after a kill")
	hurt()
	require.NoError(t, game.Process.Kill())
	require.Error(t, game.Wait())
	// The foes of this sheet are harmless, so the wound can come only from the tape.
	game = child.Start(t, program, "-dir", dir, "-sheet", actionSheetWith(t, "reach", `[]`, "slime/attack", "bat/attack"))
	display.Input("mousemove 10 300")
	titleRow(0)()
	display.Input("key Return")
	hurt()

	t.Log("R goes back to before the blow")
	pressUntilWhole("r")

	t.Log("the pause menu leads to the title, and that to the end")
	display.Input("key Escape")
	popupRow(0)()
	display.Input("key Up")
	popupRow(2)()
	display.Input("key Return")
	titleRow(0)()
	display.Input("mousemove 320 272 click 1")
	require.NoError(t, game.Wait())
}

func TestTheArtistsEditReachesTheRunningActionGame(t *testing.T) {
	path := sheetWith(t, textAt(t, actionSheet))
	gameProgram, editorProgram := child.Build(t, "../hosts/ebitengine"), child.Build(t, "../hosts/ebitengine/editor")
	screen.Start(t) // for the editor's own window
	address := strings.TrimPrefix(child.Start(t, editorProgram, "-port", "0", "-sheet", path).Await("http://"), "Open ")
	display := screen.Start(t)
	child.Start(t, gameProgram, "-dir", t.TempDir(), "-sheet", path)
	display.AwaitPixel(230, 184, selectedButton)

	b := openTab(t, address+"?scene=Title&t=1.5")
	isSelected := func(picture image.Image, x int) bool {
		return screen.Near(selectedButton, color.NRGBAModel.Convert(picture.At(x, 184)).(color.NRGBA))
	}
	require.True(t, isSelected(b.picture(), 230))
	x, y := b.onScreen(209, 184) // the selected button, beside its label
	toX, toY := b.onScreen(89, 184)
	b.drag(x, y, toX, toY)
	b.awaitText("#file", "unsaved change")
	require.True(t, isSelected(b.picture(), 110))
	require.False(t, isSelected(display.Capture(), 110), "the game has not changed before the save")

	b.press("s", chromedp.ModifierCtrl)
	display.AwaitPixel(110, 184, selectedButton)
}
