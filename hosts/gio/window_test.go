//go:build linux

package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

var screenshot = flag.String("screenshot", "", "write the pause menu to this PNG file")

// open runs a program on a new X server.
func open(t *testing.T, dir string, args ...string) (*child.Process, *screen.Screen) {
	program, display := child.Build(t, dir, "-tags", "nowayland,novulkan"), screen.Start(t)
	return child.Start(t, program, args...), display
}

func TestTheSmallestWindowMovesItsBoxThereAndBack(t *testing.T) {
	_, display := open(t, "../hello")
	for _, x := range []int{575, 60} {
		display.AwaitPixel(x, 100, color.NRGBA{R: 255, A: 255})
	}
}

func TestASleepingWindowShowsASavedSheet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheet.json")
	window, display := open(t, ".", "-sheet", path) // which is missing, so it begins with the embedded one
	window.Await("Ready")
	display.AwaitPixel(62, 90, plate)
	require.NoError(t, os.WriteFile(path, []byte(`{"clips": {"menu/item": {
		"x": [{"at": "0s", "value": 100}], "plate": [{"at": "0s", "value": "#00ff00"}]}}}`), 0o666))
	display.AwaitPixel(380, 90, color.NRGBA{G: 255, A: 255})
	display.AwaitPixel(62, 90, dusk)
}

var plate = color.NRGBA{R: 72, G: 66, B: 122, A: 255}

func TestTheGame(t *testing.T) {
	window, display := open(t, ".", "-sheet", "")
	pointer := display.Input
	frameOf := func(status string) (frame int) {
		_, err := fmt.Sscanf(window.Await(status), "frame %d:", &frame)
		require.NoError(t, err)
		return frame
	}
	accent := anim.NewTunedMenu(nil, nil).Accent()
	frameOf("Ready")

	t.Log("a hover lights an item, and leaving puts it out")
	pointer("mousemove 100 90")
	display.AwaitPixel(95, 90, accent)
	pointer("mousemove 600 20")
	display.AwaitPixel(62, 90, plate)

	t.Log("no frames are drawn while a goroutine works, and its end wakes the window")
	pointer("mousemove 100 90")
	display.AwaitPixel(309, 90, accent)
	pointer("click 1")
	loading := frameOf("Loading")
	assert.LessOrEqual(t, frameOf("Loaded")-loading, 10, "frames in two seconds")
	display.AwaitPixel(500, 290, accent)

	t.Log("the pause menu animates in while the sun stands still")
	pointer("mousemove 100 150 click 1")
	frameOf("Paused")
	display.AwaitPixel(200, 110, white)
	earlier := display.Capture()
	time.Sleep(time.Second) // in which the sun would rise by 30 pixels
	paused := display.Capture()
	for y := 0; y < 300; y++ {
		isSky := func(picture *image.NRGBA) bool { return picture.NRGBAAt(500, y).R < 100 }
		assert.Equal(t, isSky(earlier), isSky(paused), y)
	}
	if *screenshot != "" {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, paused))
		require.NoError(t, os.WriteFile(*screenshot, file.Bytes(), 0o666))
	}
	pointer("mousemove 320 200 click 1")
	frameOf("Resumed")
	frameOf("Day")
	display.AwaitPixel(500, 92, accent)

	t.Log("a dialog sleeps until its timeout, and another is answered")
	pointer("mousemove 100 210 click 1")
	asked := frameOf("Really quit?")
	assert.LessOrEqual(t, frameOf("Closing")-asked, 10, "frames in over two seconds")
	frameOf("No answer")
	pointer("click 1")
	frameOf("Really quit?")
	pointer("mousemove 320 200 click 1")
	assert.NoError(t, window.Wait())
}
