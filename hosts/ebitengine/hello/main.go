// Hello is the smallest Ebitengine window that coframe animates.
package main

import (
	"image/color"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/coebiten"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type game struct {
	scheduler *co.Scheduler
	x         float32
}

func (g *game) script(await co.Await) {
	for {
		await(tween.To(&g.x, 480, time.Second, tween.OutBounce))
		await(wait.Seconds(1))
		await(tween.To(&g.x, 40, time.Second, tween.InOutCubic))
	}
}

func (g *game) Update() error {
	if err := g.scheduler.Tick(coebiten.Delta()); err != nil {
		log.Print(err) // one task has failed; to return that would end the game
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	vector.FillRect(screen, g.x, 40, 100, 100, color.NRGBA{R: 255, A: 255}, false)
}

func (g *game) Layout(int, int) (width, height int) { return 640, 360 }

func main() {
	g := &game{scheduler: co.New(), x: 40}
	g.scheduler.Start(co.Script(g.script))
	ebiten.SetWindowSize(640, 360)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
