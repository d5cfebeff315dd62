// Package game is Emberwatch, a top-down action game to read and copy.
//
// Begin with this file, which has the session and the menus around it. The story is in world.go, and the fighters' scripts
// are in actor.go. All motion is the artist's, in sheet.json: rigs.go only names the parts and states.
package game

import (
	_ "embed" // for the sheet
	"errors"
	"image"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

// SheetPath is the sheet's file, from the module's folder. A game that does not find it uses the embedded copy.
const SheetPath = "game/sheet.json"

//go:embed sheet.json
var embeddedSheet []byte

// Keys are the player's input in one frame.
type Keys struct {
	Left, Right, Up, Down, Swing                  bool // are held
	Previous, Next, Confirm, Pause, Rewind, Click bool // have just been pressed
	Pointer                                       image.Point
}

// A Game is a World, whose session saves and rewinds it, and the menus that stand outside it.
type Game struct {
	Over bool // the player has chosen Quit

	session *session.Session
	world   *World // that of the current chapter
	playing bool   // no menu covers the world

	// The title and the pause menu have a scheduler of their own, since they are no part of the saved game.
	menus        *co.Scheduler
	title, pause *Menu
	rewinding    *Figure
	keys         func() Keys
}

// Open loads the game that is saved in dir, or begins one, and shows the title. The game polls keys during Tick.
func Open(dir, sheetPath string, keys func() Keys) (*Game, error) {
	sheet, err := tune.Parse(embeddedSheet)
	if err != nil {
		return nil, err
	}
	g := &Game{keys: keys}
	g.session, err = session.Open(session.Options{Dir: dir, Sheet: embeddedSheet, SheetPath: sheetPath},
		func(c *session.Chapter) (err error) {
			g.world, err = NewWorld(c, State{}, keys)
			return err
		})
	if err != nil {
		return nil, err
	}
	g.menus = co.New()
	group := g.menus.NewGroup()
	g.title, g.pause = NewMenu(group, TitleRig, sheet, keys), NewMenu(group, PopupRig, sheet, keys)
	g.rewinding = NewFigure(group, RewindRig, sheet)
	g.menus.Play(sheet.Watch(sheetPath, func(error) {})) // the session watches it too, and tells of a wrong file
	g.menus.Start(co.Script(g.showMenus))
	return g, nil
}

func (g *Game) showMenus(await co.Await) {
	for {
		switch g.title.Ask(await, "Arrows: move  Space: swing  R: rewind  Esc: pause", "Play", "New game", "Quit") {
		case "New game":
			logError(g.session.Load(nil))
		case "Quit":
			g.Over = true
			return
		}
		for choice := ""; choice != "Title"; {
			g.playing = true
			await(wait.Until(func() bool { return g.keys().Pause }))
			g.playing = false
			if choice = g.pause.Ask(await, "Paused", "Resume", "Restart wave", "Title"); choice == "Restart wave" {
				logError(g.session.Rewind(0))
			}
		}
	}
}

// Tick plays one frame. After an error the game can go on.
func (g *Game) Tick(dt time.Duration) error {
	err := g.menus.Tick(dt)
	if g.playing && g.keys().Rewind && g.session.Behind() == 0 {
		logError(g.session.Rewind(max(0, g.session.Frame()-5*ebiten.DefaultTPS)))
		g.menus.Play(g.rewinding.Anim.Play("flash"))
	}
	if g.playing || g.session.Behind() > 0 { // a loaded game catches up behind the title
		err = errors.Join(err, g.session.Tick(dt))
	}
	return err
}

// Draw draws the game on a screen of Width by Height.
func (g *Game) Draw(screen *ebiten.Image) {
	g.world.Draw(screen)
	for _, f := range []*Figure{g.rewinding, g.pause.Figure, g.title.Figure} {
		f.Draw(screen, Middle)
	}
}

// Close stores what is left to store, and ends the game.
func (g *Game) Close() error { return errors.Join(g.menus.Close(), g.session.Close()) }

func logError(err error) {
	if err != nil {
		log.Print(err)
	}
}
