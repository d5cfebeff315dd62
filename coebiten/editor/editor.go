// Package editor serves the artist's editor for scenes that Ebitengine draws, from a program that runs no game.
// So the game's own drawing code makes the editor's pictures, and nobody writes a second renderer.
//
//	func main() {
//		log.Print(editor.Run(8080, "sheet.json", preview.Scene{Name: "Hero", Size: image.Pt(320, 180), Length: time.Second,
//			Setup: func(st *preview.Stage) error {
//				hero := anim.New(st.Group, heroRig, st.Sheet())
//				editor.Draw(st, func(screen *ebiten.Image) { drawHero(screen, hero) })
//				return nil
//			}}))
//	}
//
// Package co/preview describes scenes, and the page.
package editor

import (
	"errors"
	"fmt"
	"image"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co/preview"
)

// These are global because Ebitengine runs one game in a process.
var (
	running atomic.Pointer[window] // the window of the Run that has begun, or nil
	checks  atomic.Int32           // how many calls of Check are under way
)

// Run serves [preview.Editor] for the sheet at path, on a loopback port. With port 0 it picks a free one.
// It prints the page's address, and shows it in a small window, which Ebitengine needs in order to draw.
// The editor keeps its pace while that window is covered or minimised. Run returns nil when the window is closed.
//
// Call it from main, once, in place of [ebiten.RunGame]. It returns an error if the port is taken or there is no display.
func Run(port int, path string, scenes ...preview.Scene) error {
	server := &http.Server{Handler: preview.Editor(path, scenes...)}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("editor.Run: %w: pass another port, or 0 for a free one", err)
	}
	w := newWindow(fmt.Sprintf("http://%s/", listener.Addr()))
	if !running.CompareAndSwap(nil, w) {
		return errors.Join(errors.New("editor.Run was called twice: give all the scenes to one call"), listener.Close())
	}
	go func() { w.serverEnded <- server.Serve(listener) }()
	if err := errors.Join(w.run(), server.Close()); err != nil {
		return fmt.Errorf("editor.Run: %w", err)
	}
	return nil
}

// Draw is [preview.Stage.Draw] for a function that draws with Ebitengine. Call it in a scene's Setup.
// The screen has the scene's Size, and comes cleared. Most frames are never drawn, so draw must change no state.
//
// A panic in draw is the scene's failure, and the editor goes on. The scene also fails if it is drawn outside [Run] and [Check].
func Draw(st *preview.Stage, draw func(screen *ebiten.Image)) {
	if draw == nil {
		panic("editor.Draw: draw is nil: pass the function that draws the scene")
	}
	st.Draw(func(dst *image.RGBA) error {
		if w := running.Load(); w != nil {
			return w.render(dst, draw)
		}
		if checks.Load() == 0 {
			return errNotRunning
		}
		draw(ebiten.NewImage(dst.Rect.Dx(), dst.Rect.Dy())) // until a game runs, Ebitengine only queues what is drawn
		return nil
	})
}

// Check is [preview.Check] for scenes that use [Draw], to call from a test. It needs no display.
// It calls their drawing functions, and finds their panics, but makes no pictures. So those must not read pixels.
func Check(path string, scenes ...preview.Scene) error {
	checks.Add(1)
	defer checks.Add(-1)
	return preview.Check(path, scenes...)
}

var errNotRunning = errors.New("editor.Draw: Ebitengine is not running: serve this scene with editor.Run, or test it with editor.Check")
