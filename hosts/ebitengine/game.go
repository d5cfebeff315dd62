package main

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait"
)

var labels = []string{"Continue", "Replay", "Quit"}

type game struct {
	scheduler *co.Scheduler
	lastTick  time.Time
	menu      *anim.Menu
	motion    *co.Group // owns the menu's opening and closing
	over      bool
	drawings  chan func() // that the preview has asked for
}

func newGame(sheetPath string) (*game, error) {
	sheet, err := anim.Sheet()
	if err != nil {
		return nil, err
	}
	s := co.New() // never with SameThread: Update does not run on main's thread
	g := &game{scheduler: s, lastTick: time.Now(), motion: s.NewGroup(), drawings: make(chan func())}
	g.menu = anim.NewTunedMenu(s.NewGroup(), sheet, labels...)
	g.open()
	if sheetPath != "" {
		s.Play(sheet.Watch(sheetPath, func(err error) {
			if err != nil {
				log.Print(err)
				return
			}
			g.open()
		}))
	}
	return g, nil
}

func (g *game) open() { g.move(g.menu.Open(), wait.Do(func() { fmt.Println("Open") })) }

func (g *game) move(steps ...wait.Instruction) {
	g.motion.StopAll()
	g.motion.Play(wait.Sequence(steps...))
}

func (g *game) Update() error {
	if err := g.scheduler.Tick(g.frameTime()); err != nil {
		log.Print(err) // one task has failed; to return that would end the game
	}
	g.handleInput()
	g.drawForPreview()
	if g.over {
		return ebiten.Termination
	}
	return nil
}

// frameTime is fixed, unless TPS is SyncWithFPS, which is -1, or has just been set to 0.
func (g *game) frameTime() time.Duration {
	now := time.Now()
	measured := now.Sub(g.lastTick)
	g.lastTick = now
	if tps := ebiten.TPS(); tps > 0 {
		return time.Second / time.Duration(tps)
	}
	return min(measured, time.Second/4)
}

func (g *game) handleInput() {
	var hovered *anim.Item
	for i, item := range g.menu.Items {
		if image.Pt(ebiten.CursorPosition()).In(placeOf(i)) {
			hovered = item
		}
	}
	g.menu.Hover(hovered)
	if hovered == nil || !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return
	}
	switch hovered.Label {
	case "Continue":
		g.move(g.menu.Close(), wait.Do(func() { fmt.Println("Closed") }), wait.Seconds(1), wait.Do(g.open))
	case "Replay":
		g.open()
	case "Quit":
		g.move(g.menu.Close(), wait.Do(func() { g.over = true }))
	}
}

func (g *game) Draw(screen *ebiten.Image) { drawMenu(screen, g.menu) }

func (*game) Layout(int, int) (int, int) { return width, height }
