package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// A room is touched only by its scheduler, so it has no lock.
type room struct {
	scheduler *co.Scheduler
	turnTime  time.Duration
	moves     [2]co.Event[int] // a move out of turn finds nobody waiting
	story     string
}

func (r *room) say(format string, args ...any) { r.story += fmt.Sprintf(format+"\n", args...) }

func (r *room) play(await co.Await) {
	for stones, player := 10, 0; stones > 0; player = 1 - player {
		var n int
		var timedOut bool
		await(wait.Timeout(&timedOut, r.turnTime, r.moves[player].UntilFired(&n)))
		if timedOut {
			r.say("player %d is too slow", player)
			n = 1
		}
		n = min(max(n, 1), 3, stones)
		stones -= n
		r.say("player %d takes %d and leaves %d", player, n, stones)
	}
	r.say("game over")
	await(wait.Duration(time.Minute)) // so that both can read the result
}

func (r *room) take(player, n int) {
	if player == 0 || player == 1 {
		r.moves[player].Fire(n)
	}
}

// roll has a bug on purpose: a die with no sides panics. That ends this task, and the game goes on.
func (r *room) roll(sides int) {
	r.scheduler.Play(wait.Do(func() { r.say("the die shows %d", 1+rand.IntN(sides)) })).Named("die")
}
