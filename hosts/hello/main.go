// Hello is the smallest animated window: a box that bounces across, rests, and slides back.
package main

import (
	"image"
	"image/color"
	"log"
	"os"
	"time"

	"gioui.org/app"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func main() {
	go func() {
		x := 40
		s := co.New()
		s.Start(co.Script(func(await co.Await) {
			for {
				await(tween.To(&x, 480, time.Second, tween.OutBounce))
				await(wait.Seconds(1))
				await(tween.To(&x, 40, time.Second, tween.InOutCubic))
			}
		}))

		var w app.Window
		var sleep time.Duration // how long the loop meant to sleep
		for last := time.Now(); ; {
			switch e := w.Event().(type) {
			case app.DestroyEvent:
				if e.Err != nil {
					log.Fatal(e.Err)
				}
				os.Exit(0)
			case app.FrameEvent:
				dt := min(e.Now.Sub(last), sleep+time.Second/4) // or it would rush through a long absence
				if err := s.Tick(dt); err != nil {
					log.Print(err)
				}
				last = e.Now
				gtx := app.NewContext(new(op.Ops), e)
				paint.FillShape(gtx.Ops, color.NRGBA{R: 255, A: 255}, clip.Rect(image.Rect(x, 40, x+100, 140)).Op())
				if in, ok := s.NextTick(); ok {
					sleep = in
					gtx.Execute(op.InvalidateCmd{At: e.Now.Add(in)})
				}
				e.Frame(gtx.Ops)
			}
		}
	}()
	app.Main()
}
