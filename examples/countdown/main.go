// Countdown runs three tasks in real time: a parent that nests a countdown, a counter beside it,
// and an alarm that is stopped midway and cleans up.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

func main() {
	s := co.New()
	say := func(text string) { fmt.Printf("%.2fs  %s\n", s.Now().Seconds(), text) }

	alarm := s.Start(func(yield func(wait.Instruction) bool) {
		say("alarm: ringing")
		defer say("alarm: cleaned up")
		yield(wait.Forever())
	})

	countdown := func(yield func(wait.Instruction) bool) {
		for n := 3; n > 0; n-- {
			say(fmt.Sprint("countdown: ", n))
			if !yield(wait.Seconds(1)) {
				return // stopped
			}
		}
	}
	s.Start(func(yield func(wait.Instruction) bool) {
		say("parent: begins")
		if yield(wait.For(countdown)) {
			say("parent: lift-off")
		}
	})

	// A Script is the same thing with no checks: a stop unwinds it.
	s.Start(co.Script(func(await co.Await) {
		for n := 1; n <= 4; n++ {
			await(wait.Seconds(0.8))
			say(fmt.Sprint("counter: ", n))
			if n == 2 {
				alarm.Stop()
			}
		}
	}))

	if err := errors.Join(s.Run(context.Background(), time.Second/60), s.Close()); err != nil {
		log.Fatal(err)
	}
}
