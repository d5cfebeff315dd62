// Preview serves a few scenes to play, scrub and tune in a browser. The animation code is in package anim.
//
// It listens on loopback only: the page is a development tool, with no access control.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/coframe/coframe/co/preview"
)

//go:generate go run . -gif ../../docs/menu.gif

var (
	size   = image.Pt(640, 360)
	tour   = preview.Scene{Name: "Menu tour", Size: size, Setup: menuTour}
	scenes = []preview.Scene{
		{Name: "Menu", Size: size, Length: 2500 * time.Millisecond, Setup: menu},
		tour,
		{Name: "Score", Size: size, Setup: score},
		{Name: "Eases", Size: size, Setup: gallery},
	}

	night = color.NRGBA{R: 17, G: 20, B: 42, A: 255}
	dusk  = color.NRGBA{R: 58, G: 36, B: 82, A: 255}
	white = color.NRGBA{R: 244, G: 241, B: 255, A: 255}
)

func main() {
	port := flag.Int("port", 8080, "the loopback port to listen on; 0 picks a free one")
	gifPath := flag.String("gif", "", "write the menu tour to this GIF file, and exit")
	flag.Parse()

	if *gifPath != "" {
		var film bytes.Buffer
		check(preview.WriteGIF(&film, tour))
		check(os.WriteFile(*gifPath, film.Bytes(), 0o666))
		return
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	check(err)
	fmt.Printf("Open http://%s/\n", listener.Addr())
	check(http.Serve(listener, preview.Handler(scenes...)))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
