package save_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

type Crate struct {
	Progress save.Progress
	Shoves   co.Queue[float64]
	X        float64
}

func (c *Crate) script() wait.Instruction {
	var by float64
	return wait.Loop(save.Step("shove", wait.Sequence(
		save.Value("how far", &by, c.Shoves.Pop(&by)),
		wait.Lazy(func() wait.Instruction { return tween.To(&c.X, c.X+by, 500*time.Millisecond, nil) }),
	)))
}

// A step's first motion goes on to its saved target, and a queue is saved with its values.
func ExampleStep_motion() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	var crate, loaded Crate
	crate.Shoves.Push(100)
	crate.Shoves.Push(5)
	s := co.New()
	task := s.Play(save.Run(&crate.Progress, crate.script()))
	must(s.Tick(400 * time.Millisecond))
	saved, err := json.Marshal(&crate)
	must(err)
	task.Stop()

	must(json.Unmarshal(saved, &loaded))
	s.Play(save.Run(&loaded.Progress, loaded.script()))
	fmt.Println(loaded.X)
	must(s.Tick(100 * time.Millisecond))
	fmt.Println(loaded.X)
	must(s.Tick(time.Second))
	fmt.Println(loaded.X)
	must(s.Close())
	// Output:
	// 80
	// 100
	// 105
}
