package main

import (
	"cmp"
	"fmt"
	"image"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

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
		g.drawOffscreen(dst, func(screen *ebiten.Image) { drawMenu(screen, m) })
		return nil
	})
	return nil
}

// drawOffscreen has Update do the drawing, since the game's images are its own, and pixels can be read only once it runs.
func (g *game) drawOffscreen(dst *image.RGBA, draw func(*ebiten.Image)) {
	done := make(chan struct{})
	g.drawings <- func() {
		defer close(done)
		canvas := ebiten.NewImage(dst.Rect.Dx(), dst.Rect.Dy())
		defer canvas.Deallocate()
		draw(canvas)
		canvas.ReadPixels(dst.Pix)
	}
	<-done
}

// drawForPreview is called from Update.
func (g *game) drawForPreview() {
	select {
	case draw := <-g.drawings:
		draw()
	default:
	}
}
