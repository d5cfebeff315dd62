// Editor serves the popup to the artist, and saves their work in a sheet.
//
// It listens on loopback only: the page is a development tool, with no access control.
package main

import (
	"flag"
	"fmt"
	"image"
	"log"
	"net"
	"net/http"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/popup"
)

// build is a whole scene: it makes an animator, and draws it.
func build(st *preview.Stage) *anim.Animator {
	a := anim.New(st.Group, popup.Rig, st.Sheet())
	st.Draw(func(dst *image.RGBA) error { popup.Draw(dst, a); return nil })
	return a
}

var scenes = []preview.Scene{
	{Name: "Popup", Size: popup.Size, Setup: func(st *preview.Stage) error { build(st); return nil }},
	{Name: "In the game", Size: popup.Size, Setup: func(st *preview.Stage) error { st.Start(popup.Show(build(st))).Named("show"); return nil }},
}

func main() {
	port := flag.Int("port", 8080, "the loopback port to listen on; 0 picks a free one")
	sheetPath := flag.String("sheet", "popup.json", "the sheet's file, which the first Save makes")
	flag.Parse()

	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, preview.Editor(*sheetPath, scenes...)))
}
