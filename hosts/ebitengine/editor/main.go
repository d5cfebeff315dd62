// Editor serves the game's scenes to the artist, with no game running. A game that does run shows each save.
package main

import (
	"flag"
	"image"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/coebiten/editor"
	"github.com/coframe/coframe/hosts/ebitengine/game"
	"github.com/coframe/coframe/wait"
)

func main() {
	port := flag.Int("port", 8080, "the loopback port to listen on; 0 picks a free one")
	sheetPath := flag.String("sheet", game.SheetPath, "the sheet's file to edit")
	flag.Parse()
	if err := editor.Run(*port, *sheetPath, scenes...); err != nil {
		log.Fatal(err)
	}
}

var (
	screenSize = image.Pt(game.Width, game.Height)
	scenes     = []preview.Scene{
		menu("Title", game.TitleRig, "Play", "New game", "Quit"),
		menu("Popup", game.PopupRig, "Stout heart", "Keen edge", "Swift boots"),
		closeUp("Hero", game.HeroRig), closeUp("Slime", game.SlimeRig), closeUp("Bat", game.BatRig), closeUp("King", game.KingRig),
		closeUp("Fire", game.FireRig),
		chapter("Opening", 0, 5*time.Second), chapter("Battle", 2, 20*time.Second),
		{Name: "Rewind", Size: screenSize, Setup: func(st *preview.Stage) error {
			sign := game.NewFigure(st.Group, game.RewindRig, st.Sheet())
			st.Play(sign.Anim.Play("flash"))
			editor.Draw(st, func(screen *ebiten.Image) { sign.Draw(screen, game.Middle) })
			return nil
		}},
	}
)

// chapter shows the game itself, played by its bot. A Chapter that is made by hand saves nothing.
func chapter(name string, wave int, length time.Duration) preview.Scene {
	return preview.Scene{Name: name, Size: screenSize, Length: length, Setup: func(st *preview.Stage) (err error) {
		var world *game.World
		keys := func() game.Keys { return world.Autoplay() }
		world, err = game.NewWorld(&session.Chapter{Group: st.Group, Sheet: st.Sheet()}, game.State{Wave: wave}, keys)
		editor.Draw(st, world.Draw)
		return err
	}}
}

// menu opens a menu, moves to its second button, and presses that.
func menu(name string, rig *anim.Rig, labels ...string) preview.Scene {
	return preview.Scene{Name: name, Size: screenSize, Setup: func(st *preview.Stage) error {
		m := game.NewMenu(st.Group, rig, st.Sheet(), func() game.Keys {
			return game.Keys{Next: st.Now() == 2*time.Second, Confirm: st.Now() == 3*time.Second}
		})
		st.Start(co.Script(func(await co.Await) { m.Ask(await, name, labels...) }))
		editor.Draw(st, func(screen *ebiten.Image) { m.Draw(screen, game.Middle) })
		return nil
	}}
}

// closeUp shows each state of a rig in turn, enlarged, in the court.
func closeUp(name string, rig *anim.Rig) preview.Scene {
	return preview.Scene{Name: name, Size: screenSize, Setup: func(st *preview.Stage) error {
		court, figure := game.NewFigure(st.Group, game.CourtRig, st.Sheet()), game.NewFigure(st.Group, rig, st.Sheet())
		st.Start(co.Script(func(await co.Await) {
			for _, state := range rig.States {
				figure.Anim.Set(state.Name)
				await(wait.All(figure.Anim.UntilEnded(state.Name), wait.Seconds(1)))
			}
		}))
		editor.Draw(st, func(screen *ebiten.Image) {
			court.Draw(screen, game.Middle.Scale(2, 2))
			figure.Draw(screen, game.Middle.Scale(2, 2).At(0, 24))
		})
		return nil
	}}
}
