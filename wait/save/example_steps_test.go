package save_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// playWithALoad plays a script for d, saves it, and plays the loaded one to its end.
func playWithALoad(d time.Duration, script wait.Instruction) {
	var before, after save.Progress
	s := co.New()
	s.Play(save.Run(&before, script))
	tickErr := s.Tick(d)
	saved, saveErr := json.Marshal(before)
	s.StopAll()

	fmt.Println("(saved and loaded)")
	loadErr := json.Unmarshal(saved, &after)
	s.Play(save.Run(&after, script))
	if err := errors.Join(tickErr, saveErr, loadErr, s.Tick(time.Hour), s.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleIf() {
	gold := 100
	playWithALoad(time.Second, save.If("buy", func() bool { return gold >= 100 }, wait.Sequence(
		save.Step("pay", wait.Do(func() { gold -= 100 })),
		save.Timer("forge", time.Minute),
		wait.Do(func() { fmt.Println("a sword, and", gold, "gold") }),
	)))
	// Output:
	// (saved and loaded)
	// a sword, and 0 gold
}

func ExampleWhile() {
	health := 2
	playWithALoad(1500*time.Millisecond, save.While("battle", func() bool { return health > 0 }, wait.Sequence(
		save.Step("hit", wait.Do(func() { health-- })),
		save.Timer("reel", time.Second),
		wait.Do(func() { fmt.Println(health, "left") }),
	)))
	// Output:
	// 1 left
	// (saved and loaded)
	// 0 left
}

func ExampleClip() {
	var reach float64
	swing := tween.NewClip(
		tween.Keys("reach", &reach).At(0, 0, nil).At(time.Second, 100, nil),
		tween.Cue("hit", func() { fmt.Println("hit at", reach) }, 250*time.Millisecond, 750*time.Millisecond),
	)
	playWithALoad(500*time.Millisecond, save.Clip("swing", swing.FromStart()))
	// Output:
	// hit at 25
	// (saved and loaded)
	// hit at 75
}
