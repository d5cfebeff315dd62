// Preview serves a few scenes to play, key and tune in a browser, and saves that in anim/sheet.json.
// Package ui has a menu built on animators. Package anim has plain clips and tweens, which the Gio host uses too.
//
// It listens on loopback only: the page is a development tool, with no access control.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"time"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/preview/anim"
)

//go:generate go run . -gif ../../docs/menu.gif

var (
	size   = image.Pt(640, 360)
	tour   = preview.Scene{Name: "Pause menu tour", Size: size, Length: 6500 * time.Millisecond, Setup: menuTour}
	scenes = []preview.Scene{
		{Name: "Pause menu", Size: size, Length: 4 * time.Second, Setup: menu},
		tour,
		{Name: "Menu", Size: size, Length: 2500 * time.Millisecond, Setup: clipMenu},
		{Name: "Menu tour", Size: size, Setup: clipMenuTour},
		{Name: "Score", Size: size, Setup: score},
		{Name: "Patrol", Size: size, Setup: patrol},
		{Name: "Eases", Size: size, Setup: gallery},
	}

	night = color.NRGBA{R: 17, G: 20, B: 42, A: 255}
	dusk  = color.NRGBA{R: 58, G: 36, B: 82, A: 255}
	white = color.NRGBA{R: 244, G: 241, B: 255, A: 255}
)

func main() {
	port := flag.Int("port", 8080, "the loopback port to listen on; 0 picks a free one")
	gifPath := flag.String("gif", "", "write the tour of the pause menu to this GIF file, and exit")
	sheetPath := flag.String("sheet", anim.SheetPath(), "the sheet's file to edit")
	flag.Parse()

	editor := preview.Editor(*sheetPath, scenes...)
	if *gifPath != "" {
		check(writeTour(editor, *gifPath))
		return
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	check(err)
	fmt.Printf("Open http://%s/\n", listener.Addr())
	check(http.Serve(listener, editor))
}

// writeTour asks the editor for the GIF, since WriteGIF would leave the sheet out.
func writeTour(editor http.Handler, path string) error {
	reply := httptest.NewRecorder()
	editor.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/?get=gif&scene="+url.QueryEscape(tour.Name), nil))
	if reply.Code != http.StatusOK {
		return errors.New(reply.Body.String())
	}
	return os.WriteFile(path, reply.Body.Bytes(), 0o666)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
