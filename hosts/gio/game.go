package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"gioui.org/layout"
	"gioui.org/widget"
	"gioui.org/widget/material"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/examples/preview/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

type game struct {
	scheduler *co.Scheduler
	world     *co.Group // the pause menu stops this, and runs outside it
	sky       *co.Group // owns sun
	menu      *anim.Menu
	status    string
	sun       float64 // how far it has risen
	panel     panel
	over      bool

	theme *material.Theme
	items [3]widget.Clickable
}

// A panel is a question with one button, which slides in over everything.
type panel struct {
	question, answer string
	shown            float64
	button           widget.Clickable
	clicked          co.Signal
}

func newGame(s *co.Scheduler, sheet *tune.Sheet, sheetPath string) *game {
	g := &game{scheduler: s, world: s.NewGroup(), theme: material.NewTheme()}
	g.sky = g.world.NewGroup()
	g.menu = anim.NewTunedMenu(g.world, sheet, "Sunrise", "Pause", "Quit")
	g.world.Play(wait.Sequence(g.menu.Open(), wait.Do(func() { g.say("Ready") })))
	if sheetPath != "" {
		s.Play(sheet.Watch(sheetPath, g.sheetLoaded))
	}
	return g
}

// sheetLoaded shows the artist what they have just saved.
func (g *game) sheetLoaded(err error) {
	if err != nil {
		log.Print(err)
		return
	}
	g.world.Play(g.menu.Open())
}

func (g *game) say(status string) {
	g.status = status
	fmt.Printf("frame %d: %s\n", g.scheduler.Frame(), status)
}

func (g *game) update(gtx layout.Context) {
	if g.panel.button.Clicked(gtx) {
		g.panel.clicked.Fire()
	}
	var hovered *anim.Item
	for i := range g.items {
		clicked, free := g.items[i].Clicked(gtx), g.panel.question == ""
		if free && g.items[i].Hovered() {
			hovered = g.menu.Items[i]
		}
		if free && clicked {
			g.choose(i)
		}
	}
	g.menu.Hover(hovered)
}

func (g *game) choose(item int) {
	switch item {
	case 0:
		g.sky.StopAll()
		g.sky.Start(co.Script(g.sunrise))
	case 1:
		g.scheduler.Start(co.Script(g.pause))
	case 2:
		g.scheduler.Start(co.Script(g.quit))
	}
}

func (g *game) sunrise(await co.Await) {
	g.sun = 0
	g.say("Loading")
	await(wait.Go(func(ctx context.Context) error { // stands in for reading a level
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
		}
		return nil
	}))
	g.say("Loaded")
	await(tween.To(&g.sun, 1, 8*time.Second, tween.OutSine))
	g.say("Day")
}

func (g *game) pause(await co.Await) {
	await(g.world.PauseDuring(g.ask("Paused", "Resume", g.panel.clicked.UntilFired())))
	g.say("Resumed")
}

func (g *game) quit(await co.Await) {
	var timedOut bool
	await(g.ask("Really quit?", "Quit", wait.Timeout(&timedOut, 3*time.Second, g.panel.clicked.UntilFired())))
	g.over = !timedOut
	if timedOut {
		g.say("No answer, so we stay")
	}
}

// ask shows the panel until answered is over, which may be before it has slid all the way in.
func (g *game) ask(question, answer string, answered wait.Instruction) wait.Instruction {
	return co.Call(func(await co.Await) {
		g.panel.question, g.panel.answer = question, answer
		defer func() { g.panel.question = "" }()
		await(wait.Race(answered, wait.Sequence(
			tween.To(&g.panel.shown, 1, 400*time.Millisecond, tween.OutBack),
			wait.Do(func() { g.say(question) }),
			wait.Forever(),
		)))
		g.say("Closing")
		await(tween.To(&g.panel.shown, 0, 200*time.Millisecond, tween.InCubic))
	})
}
