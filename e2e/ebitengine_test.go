//go:build linux

package e2e_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

var (
	plate = color.NRGBA{R: 72, G: 66, B: 122, A: 255}
	dusk  = color.NRGBA{R: 58, G: 36, B: 82, A: 255}
)

func TestTheEbitengineGameTakesRealInput(t *testing.T) {
	program, display := child.Build(t, "../hosts/ebitengine"), screen.Start(t)
	game := child.Start(t, program, "-sheet", "")
	game.Await("Open")
	display.AwaitPixel(60, 75, plate)

	display.Input("mousemove 100 90")
	display.AwaitPixel(305, 75, anim.NewTunedMenu(nil, nil).Accent())
	display.Input("mousedown 1 sleep 0.3 mouseup 1")
	game.Await("Closed")
	game.Await("Open")
	display.Input("mousemove 100 210 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1")
	assert.NoError(t, game.Wait())
}

func differingPixels(a image.Image, b *image.NRGBA) (n int) {
	for i := range 640 * 360 {
		if !screen.Near(color.NRGBAModel.Convert(a.At(i%640, i/640)).(color.NRGBA), b.NRGBAAt(i%640, i/640)) {
			n++
		}
	}
	return n
}

func TestADraggedKeyReachesTheRunningGame(t *testing.T) {
	path := sheetWith(t, textAt(t, anim.SheetPath()))
	program, display := child.Build(t, "../hosts/ebitengine"), screen.Start(t)
	game := child.Start(t, program, "-preview", "-port", "0", "-sheet", path)
	b := openTab(t, strings.TrimPrefix(game.Await("http://127.0.0.1:"), "Edit at "))
	gameShows := func(want image.Image) {
		t.Helper()
		require.Eventually(t, func() bool { return differingPixels(want, display.Capture()) == 0 }, time.Minute, 50*time.Millisecond)
	}
	x, y := b.pointIn(`[data-id="track.menu/item:x"] .key:nth-child(2)`, 0.5)
	b.press(kb.End)
	b.awaitFrame(120)
	before := b.picture()
	gameShows(before)

	b.drag(x, y, x, y-10) // the items now come to rest further right
	b.awaitText("#file", "1 unsaved change")
	after := b.picture()
	require.Greater(t, differingPixels(after, display.Capture()), 10_000, "the game has not changed before the save")

	b.press("s", chromedp.ModifierCtrl)
	gameShows(after)
	display.AwaitPixel(60, 75, dusk)
}

func TestAPanicInAScenesDrawingLeavesTheGameRunning(t *testing.T) {
	const source, call = "../hosts/ebitengine/preview.go", "drawMenu(screen, m)"
	require.Contains(t, textAt(t, source), call)
	faulty, overlay := filepath.Join(t.TempDir(), "preview.go"), filepath.Join(t.TempDir(), "overlay.json")
	fault := `if st.Now() >= time.Second { panic("no sprite") }; `
	require.NoError(t, os.WriteFile(faulty, []byte(strings.Replace(textAt(t, source), call, fault+call, 1)), 0o666))
	require.NoError(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {"preview.go": %q}}`, faulty), 0o666))

	program, display := child.Build(t, "../hosts/ebitengine", "-overlay", overlay), screen.Start(t)
	game := child.Start(t, program, "-preview", "-port", "0", "-sheet", sheetWith(t, textAt(t, anim.SheetPath())))
	b := openTab(t, strings.TrimPrefix(game.Await("http://127.0.0.1:"), "Edit at "))
	b.awaitText("#error", `(?s)1(\.00)? s.*no sprite`)
	b.scrubTo(55)
	assert.Equal(t, plate, color.NRGBAModel.Convert(b.picture().At(60, 75)))
	display.Input("mousemove 100 90")
	display.AwaitPixel(305, 75, anim.NewTunedMenu(nil, nil).Accent())
}
