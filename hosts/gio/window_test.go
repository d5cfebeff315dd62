//go:build linux

package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/hosts/internal/child"
)

var screenshot = flag.String("screenshot", "", "write the pause menu to this PNG file")

// capture reads Xvfb's screen, which it keeps as an XWD file of 32-bit pixels.
func capture(t *testing.T, dir string) *image.NRGBA {
	file, err := os.ReadFile(filepath.Join(dir, "Xvfb_screen0"))
	require.NoError(t, err)
	screen := image.NewNRGBA(image.Rect(0, 0, 640, 360))
	const colorCountAt, colorSize = 19 * 4, 12
	pixels := file[binary.BigEndian.Uint32(file)+colorSize*binary.BigEndian.Uint32(file[colorCountAt:]):]
	for i := 0; i < len(screen.Pix); i += 4 {
		copy(screen.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 255})
	}
	return screen
}

func near(a, b color.NRGBA) bool {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= 2
}

// open runs a program on a new X server, and returns the folder that holds its screen.
func open(t *testing.T, path string) (window *child.Process, dir string) {
	program, dir := child.Build(t, "-tags", "nowayland,novulkan", path), t.TempDir()
	display := child.Start(t, "Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-fbdir", dir).Await("")
	t.Setenv("DISPLAY", ":"+display)
	return child.Start(t, program), dir
}

func awaitPixel(t *testing.T, dir string, x, y int, want color.NRGBA) {
	t.Helper()
	require.Eventually(t, func() bool { return near(want, capture(t, dir).NRGBAAt(x, y)) }, time.Minute, 10*time.Millisecond)
}

func TestTheSmallestWindowMovesItsBoxThereAndBack(t *testing.T) {
	_, dir := open(t, "../hello")
	for _, x := range []int{575, 60} {
		awaitPixel(t, dir, x, 100, color.NRGBA{R: 255, A: 255})
	}
}

func TestTheGame(t *testing.T) {
	window, dir := open(t, ".")
	pointer := func(command string) {
		out, err := exec.Command("xdotool", strings.Fields(command)...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	frameOf := func(status string) (frame int) {
		_, err := fmt.Sscanf(window.Await(status), "frame %d:", &frame)
		require.NoError(t, err)
		return frame
	}
	accent := anim.DefaultMenuStyle.Accent
	frameOf("Ready")

	t.Log("a hover lights an item, and leaving puts it out")
	pointer("mousemove 100 90")
	awaitPixel(t, dir, 95, 90, accent)
	pointer("mousemove 600 20")
	awaitPixel(t, dir, 62, 90, plate)

	t.Log("no frames are drawn while a goroutine works, and its end wakes the window")
	pointer("mousemove 100 90")
	awaitPixel(t, dir, 309, 90, accent)
	pointer("click 1")
	loading := frameOf("Loading")
	assert.LessOrEqual(t, frameOf("Loaded")-loading, 10, "frames in two seconds")
	awaitPixel(t, dir, 500, 290, accent)

	t.Log("the pause menu animates in while the sun stands still")
	pointer("mousemove 100 150 click 1")
	frameOf("Paused")
	awaitPixel(t, dir, 200, 110, white)
	earlier := capture(t, dir)
	time.Sleep(time.Second) // in which the sun would rise by 30 pixels
	paused := capture(t, dir)
	for y := 0; y < 300; y++ {
		isSky := func(screen *image.NRGBA) bool { return screen.NRGBAAt(500, y).R < 100 }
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
	awaitPixel(t, dir, 500, 92, accent)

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
