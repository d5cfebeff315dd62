// Package screen gives a test an X server of its own, to look at and to send real input to.
package screen

import (
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/child"
)

// A Screen is 640 by 360 pixels.
type Screen struct {
	t   *testing.T
	dir string
}

// Start runs Xvfb, and makes it the display of the programs that the test starts.
func Start(t *testing.T) *Screen {
	s := &Screen{t, t.TempDir()}
	display := child.Start(t, "Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-fbdir", s.dir).Await("")
	t.Setenv("DISPLAY", ":"+display)
	return s
}

// Capture reads the screen, which Xvfb keeps as an XWD file of 32-bit pixels.
func (s *Screen) Capture() *image.NRGBA {
	file, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	require.NoError(s.t, err)
	picture := image.NewNRGBA(image.Rect(0, 0, 640, 360))
	const colorCountAt, colorSize = 19 * 4, 12
	pixels := file[binary.BigEndian.Uint32(file)+colorSize*binary.BigEndian.Uint32(file[colorCountAt:]):]
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 255})
	}
	return picture
}

// Near reports whether two colours differ by no more than rounding.
func Near(a, b color.NRGBA) bool {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= 2
}

// AwaitPixel waits until a pixel has a colour.
func (s *Screen) AwaitPixel(x, y int, want color.NRGBA) {
	s.t.Helper()
	require.Eventually(s.t, func() bool { return Near(want, s.Capture().NRGBAAt(x, y)) }, time.Minute, 10*time.Millisecond)
}

// Input runs a command of xdotool's, such as "mousemove 10 20 click 1".
func (s *Screen) Input(command string) {
	s.t.Helper()
	out, err := exec.Command("xdotool", strings.Fields(command)...).CombinedOutput()
	require.NoError(s.t, err, "%s", out)
}
