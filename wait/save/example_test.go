package save_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

type Quest struct {
	Gold     int
	Progress save.Progress
	yes, no  co.Signal
}

func (q *Quest) script(await co.Await) {
	var answer int
	await(save.Value("answer", &answer, wait.Select(&answer, q.no.UntilFired(), q.yes.UntilFired())))
	await(save.Step("advance", wait.Do(func() { q.Gold += 10 })))
	await(save.Timer("journey", time.Minute))
	await(save.Step("reward", wait.Do(func() { q.Gold += 100 * answer })))
}

func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	q, s := new(Quest), co.New()
	s.Play(save.Run(&q.Progress, co.Call(q.script)))
	q.yes.Fire()
	must(s.Tick(45 * time.Second))
	saved, err := json.Marshal(q)
	must(err)
	must(s.Close())

	q, s = new(Quest), co.New() // the next day
	must(json.Unmarshal(saved, q))
	s.Play(save.Run(&q.Progress, co.Call(q.script)))
	left, _ := s.NextTick()
	fmt.Println(q.Gold, "gold, and", left, "to go")
	must(s.Tick(left))
	fmt.Println(q.Gold, "gold")
	must(s.Close())
	// Output:
	// 10 gold, and 15s to go
	// 110 gold
}
