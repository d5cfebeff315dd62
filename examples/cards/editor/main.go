// Editor serves the card game's scenes to the artist, and saves their work in its sheet. A running game shows each save.
//
// It listens on loopback only: the page is a development tool, with no access control.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/cards"
)

func main() {
	port := flag.Int("port", 8080, "the loopback port to listen on; 0 picks a free one")
	sheetPath := flag.String("sheet", cards.SheetPath(), "the sheet's file to edit")
	tapePath := flag.String("replay", "", "a player's tape, to show as one more scene")
	flag.Parse()
	if *tapePath != "" {
		saved, err := os.ReadFile(*tapePath)
		if err != nil {
			log.Fatal(err)
		}
		scenes = append(scenes, tapeScene(saved))
	}

	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, preview.Editor(*sheetPath, scenes...)))
}
