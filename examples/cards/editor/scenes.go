package main

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/cards"
	"github.com/coframe/coframe/wait"
)

const fullHand = `"Turn": 1, "Energy": 3, "Hand": ["Guard", "Storm", "Strike", "Flurry", "Drain"]`

// Each scene is the real game: a save to begin from, and the keys that a player presses.
var scenes = []preview.Scene{
	scene("Attack", 3*time.Second, func(st *preview.Stage) (string, string) {
		aim := []string{"", "Tab"}[st.Choice("target", "Slime", "Bat")]
		return `"Turn": 1, "Energy": 3, "Hand": ["Strike", "Guard"]`, aim + " 1"
	}),
	scene("Card", 3*time.Second, func(st *preview.Stage) (string, string) {
		return fullHand, fmt.Sprint(1 + st.Choice("card", "Guard", "Storm", "Strike", "Flurry", "Drain"))
	}),
	scene("Hand", 4*time.Second, fixed(fullHand, ". . . Right . Right . Right . Left . Escape . . . Escape")),
	scene("Enemy turn", 5*time.Second, fixed(fullHand, "E")),
	scene("Intro", 6*time.Second, fixed("", "")),
	scene("Ending", 4*time.Second, fixed(fullHand+`, "Slime": {"Health": 7}, "Bat": {"Health": 7}`, "2")),
	scene("Battle", 8*time.Second, fixed(fullHand+`, "Bat": {"Health": 13}`, ". . Right . Right . Enter . . . . . . Tab Right . Right . Enter")),
}

type setup func(*preview.Stage) (saved, keys string)

func fixed(saved, keys string) setup {
	return func(*preview.Stage) (string, string) { return saved, keys }
}

func scene(name string, length time.Duration, setUp setup) preview.Scene {
	return preview.Scene{Name: name, Size: image.Pt(cards.Width, cards.Height), Length: length, Setup: func(st *preview.Stage) error {
		saved, keys := setUp(st)
		game, err := cards.New(st.Group, st.Sheet(), st.Sound, []byte("{"+saved+"}"))
		if err != nil {
			return err
		}
		st.Start(player(game, keys)).Named("player")
		st.Action("confirm", func() { game.Press("Enter") })
		st.Draw(func(dst *image.RGBA) error {
			game.Draw(dst)
			return nil
		})
		return nil
	}}
}

// tapeScene shows a player's run, and lasts as long as its tape.
func tapeScene(saved []byte) preview.Scene {
	return preview.Scene{Name: "Replay", Size: image.Pt(cards.Width, cards.Height), Setup: func(st *preview.Stage) error {
		begin, draw := cards.Watch(st.Sound)
		st.Draw(func(dst *image.RGBA) error {
			draw(dst)
			return nil
		})
		return st.Replay(saved, begin)
	}}
}

// player presses keys, and waits a quarter of a second for each dot.
func player(game cards.Game, keys string) co.Routine {
	return co.Script(func(await co.Await) {
		for _, key := range strings.Fields(keys) {
			if key == "." {
				await(wait.Seconds(0.25))
			} else {
				game.Press(key)
			}
		}
	})
}
