// Boss plays a boss fight with no screen, on virtual time: phases, a race against
// the boss's death, slow motion and a pause menu. The fight itself is in fight.go.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// hero strikes every second and a half.
func hero(f *fight) wait.Instruction {
	return wait.Loop(wait.Sequence(wait.Seconds(1.5), wait.Do(func() { f.hits.Push(17) })))
}

func main() {
	s := co.New()
	f := &fight{world: s.NewGroup()}
	f.say = func(text string) {
		fmt.Printf("%05.2fs (world %.2fs) %s\n", s.Now().Seconds(), f.world.Now().Seconds(), text)
	}

	battle := f.world.Play(wait.Race(co.Call(f.run), hero(f))).Named("fight")
	s.Play(wait.Sequence(wait.Seconds(6.5), f.pauseMenu(wait.Seconds(3)))).Named("menu")

	for !battle.Done() {
		if err := s.Tick(time.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	if err := s.Close(); err != nil {
		log.Fatal(err)
	}
}
