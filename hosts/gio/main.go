// Gio runs the preview example's menu in a Gio window. This file is all the glue; the game is in game.go.
package main

import (
	"cmp"
	"errors"
	"log"
	"os"
	"sync/atomic"
	"time"

	"gioui.org/app"
	"gioui.org/op"

	"github.com/coframe/coframe/co"
)

func main() {
	go func() {
		w := new(app.Window)
		w.Option(app.Title("coframe"), app.Size(640, 360))
		if err := run(w); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	app.Main()
}

func run(w *app.Window) error {
	var woken atomic.Bool
	s := co.New(co.OnWake(func() {
		go func() { // Gio drops an Invalidate that comes while it answers an earlier one, so insist
			for first := !woken.Swap(true); first && woken.Load(); time.Sleep(time.Second / 30) {
				w.Invalidate()
			}
		}()
	}))
	g := newGame(s)

	var ops op.Ops
	var last time.Time
	for !g.over {
		switch e := w.Event().(type) {
		case app.DestroyEvent:
			return errors.Join(e.Err, s.Close())
		case app.FrameEvent:
			woken.Store(false)
			if err := s.Tick(e.Now.Sub(cmp.Or(last, e.Now))); err != nil { // first tick,
				log.Print(err)
			}
			last = e.Now
			gtx := app.NewContext(&ops, e)
			g.update(gtx) // then handle input,
			g.draw(gtx)
			if in, ok := s.NextTick(); ok { // and last ask when to wake
				gtx.Execute(op.InvalidateCmd{At: e.Now.Add(in)})
			}
			e.Frame(gtx.Ops)
		}
	}
	return s.Close()
}
