package main

import (
	"cmp"
	"fmt"
	"image"
	"log"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/anim"
)

func (g *game) servePreview(port int, sheetPath string) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	scene := preview.Scene{Name: "Menu", Size: image.Pt(width, height), Length: 2 * time.Second, Setup: g.menuScene}
	fmt.Printf("Edit at http://%s/\n", listener.Addr())
	go func() { log.Fatal(http.Serve(listener, preview.Editor(cmp.Or(sheetPath, anim.SheetPath()), scene))) }()
	return nil
}

func (g *game) menuScene(st *preview.Stage) error {
	m := anim.NewTunedMenu(st.Group, st.Sheet(), labels...)
	st.Play(m.Open()).Named("open")
	st.Action("hover", func() { m.Hover(m.Items[1]) })
	st.Draw(func(dst *image.RGBA) error {
		return g.drawOffscreen(dst, func(screen *ebiten.Image) { drawMenu(screen, m) })
	})
	return nil
}

// drawOffscreen has Update do the drawing, since the game's images are its own, and pixels can be read only once it runs.
// A panic there is the scene's failure, and must not end the game.
func (g *game) drawOffscreen(dst *image.RGBA, draw func(*ebiten.Image)) error {
	done := make(chan error)
	g.drawings <- func() {
		defer close(done)
		defer func() {
			if value := recover(); value != nil {
				done <- &co.PanicError{Value: value, Stack: debug.Stack()}
			}
		}()
		canvas := offscreen()
		canvas.Clear()
		draw(canvas)
		canvas.ReadPixels(dst.Pix)
	}
	return <-done
}

// offscreen returns the one image that all the preview's pictures are drawn on.
var offscreen = sync.OnceValue(func() *ebiten.Image { return ebiten.NewImage(width, height) })

// drawForPreview is called from Update.
func (g *game) drawForPreview() {
	select {
	case draw := <-g.drawings:
		draw()
	default:
	}
}
