package editor

import (
	"fmt"
	"image"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/coframe/coframe/co"
)

const (
	windowWidth, windowHeight = 300, 64

	// updateLength is how long one Update serves drawings. The window answers the mouse between Updates.
	// It is longer than a frame, so Ebitengine finds no time left to sleep, as it otherwise does for a window that is out of sight.
	updateLength = time.Second / 10
)

// A window is the ebiten.Game that makes the editor's pictures. Ebitengine can read pixels back only while a game runs.
type window struct {
	address     string
	announce    sync.Once
	drawings    chan func() // for Update to call
	serverEnded chan error
	closed      chan struct{}
	canvas      *ebiten.Image // what the last picture was drawn on, kept for the next of its size
	painted     *ebiten.Image // the screen that already shows the address
}

func newWindow(address string) *window {
	return &window{address: address, drawings: make(chan func()), serverEnded: make(chan error, 1), closed: make(chan struct{})}
}

// run shows the window until it is closed or the server fails.
func (w *window) run() error {
	defer close(w.closed)
	ebiten.SetWindowTitle("coframe editor")
	ebiten.SetWindowSize(windowWidth, windowHeight)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false) // a system may hold up a hidden window that waits for the display
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{InitUnfocused: true})
}

// Update makes every picture that is asked for during updateLength. So their pace does not depend on the window's frames.
func (w *window) Update() error {
	w.announce.Do(func() { fmt.Println("Open", w.address) })
	for end := time.After(updateLength); ; {
		select {
		case draw := <-w.drawings:
			draw()
		case err := <-w.serverEnded:
			return err
		case <-end:
			return nil
		}
	}
}

// Draw paints a screen only once, since Ebitengine then presents no more frames.
func (w *window) Draw(screen *ebiten.Image) {
	if screen != w.painted {
		w.painted = screen
		ebitenutil.DebugPrintAt(screen, "Open "+w.address+"\nClose this window to end the editor.", 16, 16)
	}
}

func (*window) Layout(int, int) (width, height int) { return windowWidth, windowHeight }

// render has Update call draw, and waits for its picture. Any goroutine but Update's may call it.
func (w *window) render(dst *image.RGBA, draw func(*ebiten.Image)) error {
	result := make(chan error, 1)
	select {
	case w.drawings <- func() { result <- w.renderNow(dst, draw) }:
		return <-result
	case <-w.closed:
		return errNotRunning
	}
}

func (w *window) renderNow(dst *image.RGBA, draw func(*ebiten.Image)) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &co.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	if w.canvas != nil && w.canvas.Bounds() != dst.Rect {
		w.canvas.Deallocate()
		w.canvas = nil
	}
	if w.canvas == nil {
		// An unmanaged image has a texture of its own, as a game's screen does. Reading it back then costs only its own size.
		w.canvas = ebiten.NewImageWithOptions(dst.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	w.canvas.Clear()
	draw(w.canvas)
	w.canvas.ReadPixels(dst.Pix)
	return nil
}
