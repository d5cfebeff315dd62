package editor_test

import (
	"image"
	"image/color"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/coebiten/editor"
	"github.com/coframe/coframe/wait/tween"
)

// These tests need no display. Those that run the editor's window are in the module e2e.

var slide = preview.Scene{Name: "Slide", Size: image.Pt(320, 80), Setup: func(st *preview.Stage) error {
	var x float32
	st.Play(tween.To(&x, 240, st.Duration("slide", time.Second), st.Ease("slide", tween.OutBounce)))
	editor.Draw(st, func(screen *ebiten.Image) { vector.FillRect(screen, x, 0, 80, 80, color.White, false) })
	return nil
}}

func ExampleRun() {
	if err := editor.Run(8080, "sheet.json", slide); err != nil {
		log.Fatal(err)
	}
}

func TestASceneThatIsDrawnOutsideRunFails(t *testing.T) {
	assert.ErrorContains(t, preview.WriteGIF(io.Discard, slide), "serve this scene with editor.Run")
}

func TestRunRefusesAPortThatIsTaken(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	assert.ErrorContains(t, editor.Run(listener.Addr().(*net.TCPAddr).Port, "sheet.json", slide), "pass another port")
	assert.NoError(t, listener.Close())
}

func TestCheckCallsTheDrawingWithNoDisplay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheet.json")
	require.NoError(t, os.WriteFile(path, []byte(`{"durations": {"slide": "2s"}}`), 0o666))
	assert.NoError(t, editor.Check(path, slide))

	faulty := preview.Scene{Name: "Faulty", Size: image.Pt(8, 8), Setup: func(st *preview.Stage) error {
		editor.Draw(st, func(screen *ebiten.Image) { panic(screen.Bounds().String()) })
		return nil
	}}
	assert.Regexp(t, `(?s)"Faulty".*\(0,0\)-\(8,8\)`, editor.Check(path, slide, faulty))
}
