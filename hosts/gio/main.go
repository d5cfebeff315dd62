// Gio runs the preview example's menu in a Gio window. This file is all the glue; the game is in game.go.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"sync/atomic"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/op"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/examples/preview/anim"
)

func main() {
	sheetPath := flag.String("sheet", anim.SheetPath(), "the sheet's file to watch; with \"\", only the embedded one is used")
	flag.Parse()
	sheet, err := anim.Sheet()
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		w := new(app.Window)
		w.Option(app.Title("coframe"), app.Size(640, 360))
		if err := run(w, func(s *co.Scheduler) *game { return newGame(s, sheet, *sheetPath) }); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	app.Main()
}

// A window is an *app.Window, or a test's stand-in for a hidden one.
type window interface {
	Event() event.Event
	Invalidate()
}

func run(w window, begin func(*co.Scheduler) *game) error {
	var woken atomic.Bool
	wake := func() { // Gio drops an Invalidate that comes while it answers an earlier one, so insist
		for first := !woken.Swap(true); first && woken.Load(); time.Sleep(time.Second / 30) {
			w.Invalidate()
		}
	}
	s := co.New(co.OnWake(func() { go wake() }))
	alarm := time.AfterFunc(0, wake)
	defer alarm.Stop()
	g := begin(s)

	var (
		ops   op.Ops
		sleep time.Duration // how long the loop meant to sleep
		timed bool          // whether it meant to wake by itself at all
	)
	for last := time.Now(); !g.over; {
		e := w.Event()
		if end, ok := e.(app.DestroyEvent); ok {
			return errors.Join(end.Err, s.Close())
		}
		woken.Store(false)
		now := time.Now()
		dt := now.Sub(last)
		if timed && dt-sleep > time.Second/4 { // the program was held up
			dt = sleep + time.Second/4
		}
		if err := s.Tick(dt); err != nil { // first tick, on any event: a hidden window gets no frames
			log.Print(err)
		}
		last = now
		if frame, ok := e.(app.FrameEvent); ok {
			gtx := app.NewContext(&ops, frame)
			g.update(gtx) // then handle input,
			g.draw(gtx)
			if sleep, timed = s.NextTick(); timed { // and last ask when to wake
				gtx.Execute(op.InvalidateCmd{At: now.Add(sleep)})
			}
			frame.Frame(gtx.Ops)
		} else if sleep, timed = s.NextTick(); timed {
			alarm.Reset(max(sleep, time.Second/30))
		}
	}
	return s.Close()
}
