// Package cards is a small card battler, to read and to copy. It knows no engine: hosts/ebitengine/cards gives
// it a window and sound, and ./editor shows its scenes to the artist. Begin with script.go, or with docs/cards.md.
package cards

import (
	"encoding/json"
	"image"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tune"
)

// A Game is a battle. A [Session] adds its files.
type Game interface {
	// Press takes a key: 1 to 5, Left, Right, Up, Down, Tab, Enter, Space, E, F or Escape, or else Click.
	Press(key string)
	// Draw paints the game as it now is, and changes nothing.
	Draw(dst *image.RGBA)
}

type game struct {
	state
	view
	chapter   *session.Chapter
	sheet     *tune.Sheet
	sounds    map[string]func()
	catchesUp bool // a tape that plays is a catch-up, and not a replay that someone watches

	// Each group is inside the one before. The menu pauses pace, fast mode scales it, and a hit-stop holds world.
	ui, pace, world *co.Group
	script          *co.Task
	confirmed       co.Signal
	picked          co.Event[pick]

	pointer image.Point
	chosen  int // a slot of the hand
	aim     int // an enemy
}

// New begins a battle in a group, or goes on with the one that saved holds, as JSON. What that leaves out is as in a new battle.
func New(group *co.Group, sheet *tune.Sheet, speaker Speaker, saved []byte) (Game, error) {
	g := newGame(&session.Chapter{Group: group, Sheet: sheet}, 0, loadSounds(speaker))
	if err := json.Unmarshal(saved, &g.state); err != nil {
		return nil, err
	}
	g.begin()
	return g, nil
}

// newGame starts nothing, so that a save can be loaded over its state before begin.
func newGame(c *session.Chapter, seed uint64, sounds map[string]func()) *game {
	g := &game{state: newState(seed), chapter: c, sheet: c.Sheet, sounds: sounds, ui: c.Group}
	g.pace = g.ui.NewGroup().Named("pace")
	g.world = g.pace.NewGroup().Named("world")
	g.springs = g.world.NewGroup().Named("hand")
	g.confirmed.Named("confirmed")
	g.picked.Named("picked")
	return g
}

func (g *game) begin() {
	g.setFast(g.Fast)
	g.chosen = noSlot
	g.resetView()
	g.script = g.world.Play(save.Run(&g.Progress, co.Call(g.battle))).Named("battle")
	g.world.Play(wait.Race(g.script.UntilDone(), g.idle())).Named("idle")
}

func (g *game) Press(key string) {
	switch {
	case key == "Escape":
		g.toggleMenu()
	case key == "F":
		g.setFast(!g.Fast)
	case !g.pace.Paused():
		g.command(key)
	}
}

func (g *game) command(key string) {
	held := g.held()
	switch key {
	case "1", "2", "3", "4", "5":
		if n := int(key[0] - '1'); n < len(held) {
			g.play(held[n])
		}
	case "Left", "Right":
		if key == "Left" {
			slices.Reverse(held)
		}
		if len(held) > 0 {
			g.choose(held[(slices.Index(held, g.chosen)+1)%len(held)])
		}
	case "Up", "Down", "Tab":
		g.aim = 1 - g.aim
	case "E":
		g.picked.Fire(pick{})
	case "Enter", "Space":
		g.confirm(g.chosen)
	case "Click":
		if g.pointer.In(endTurnButton) {
			g.picked.Fire(pick{})
		}
		g.confirm(g.slotAt(g.pointer))
	}
}

func (g *game) point(at image.Point) {
	g.pointer = at
	g.choose(g.slotAt(at))
	if enemy := slices.IndexFunc(g.enemies(), func(f *fighter) bool { return f.covers(at) }); enemy >= 0 {
		g.aim = enemy
	}
}

func (g *game) confirm(slot int) {
	switch {
	case g.script.Done():
		fast := g.Fast
		g.world.StopAll()
		g.state = newState(g.Seed + 1)
		g.Fast = fast
		g.begin()
		g.ui.Play(g.chapter.Checkpoint()) // so that a catch-up is never longer than one battle
	case slot != noSlot:
		g.play(slot)
	default:
		g.confirmed.Fire()
	}
}

// play is heard only while the script waits for a pick, so nothing here need ask whose turn it is.
func (g *game) play(slot int) {
	if name := g.Hand[slot]; g.affordable(name) {
		g.picked.Fire(pick{name, slot, g.target()})
	}
}

func (g *game) target() int {
	if g.enemies()[g.aim].alive() {
		return g.aim
	}
	return 1 - g.aim
}

func (g *game) choose(slot int) {
	if slot != g.chosen {
		g.chosen = slot
		g.fanOut()
	}
}

func (g *game) toggleMenu() {
	if g.pace.Paused() {
		g.pace.Resume()
		g.ui.Play(g.spring("menu", &g.menu, 0)).Named("close menu")
	} else {
		g.pace.Pause()
		g.ui.Play(g.spring("menu", &g.menu, 1)).Named("open menu")
	}
}

func (g *game) setFast(fast bool) {
	g.Fast = fast
	g.pace.SetScale(1)
	if fast {
		g.pace.SetScale(3)
	}
}
