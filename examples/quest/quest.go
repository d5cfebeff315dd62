package main

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

const waves = 3

// A quest is the whole game. Its exported fields are the saved game.
type quest struct {
	Progress    save.Progress
	Gold, Waves int

	say     func(text string)
	task    *co.Task
	answers co.Event[string]
	inScene bool
}

// begin plays the quest, or goes on with it.
func (q *quest) begin(g *co.Group) {
	q.task = g.Play(save.Run(&q.Progress, co.Call(q.script))).Named("quest")
}

// press takes a line that the player has typed.
func (q *quest) press(key string) {
	if key == "s" && q.inScene {
		q.task.Skip(time.Minute)
		return
	}
	q.answers.Fire(key)
}

func (q *quest) script(await co.Await) {
	await(save.Step("cutscene", q.cutscene()))

	var brave bool
	await(save.Value("road", &brave, q.ask(&brave, "Take the dangerous road? (y or n)")))

	for wave := 1; wave <= waves; wave++ {
		await(save.Step("wave", wait.Sequence(
			save.Step("alarm", q.tell(fmt.Sprintf("Wave %d comes over the hill.", wave))),
			save.Timer("fight", 3*time.Second),
			wait.Do(func() { q.Waves++ }), // last in its step, so that no load repeats it
		)))
	}

	await(save.Step("reward", wait.Do(func() {
		q.Gold += map[bool]int{false: 10, true: 25}[brave] * q.Waves
		q.say(fmt.Sprintf("The village pays you %d gold.", q.Gold))
	})))
}

func (q *quest) tell(text string) wait.Instruction { return wait.Do(func() { q.say(text) }) }

// cutscene is saved line by line. A skip of it stops by itself at the question, where there is nothing to wait for but the player.
func (q *quest) cutscene() wait.Instruction {
	return co.Call(func(await co.Await) {
		q.inScene = true
		defer func() { q.inScene = false }()
		for _, line := range []string{"Night falls on the village. (s skips, q quits)", "A bell rings in the tower.", "The elder turns to you."} {
			await(save.Step("line", wait.Sequence(save.Step("words", wait.UnlessSkipped(q.tell(line))), save.Timer("pause", 2*time.Second))))
		}
	})
}

func (q *quest) ask(yes *bool, question string) wait.Instruction {
	return co.Call(func(await co.Await) {
		for key := ""; key != "y" && key != "n"; *yes = key == "y" {
			q.say(question)
			await(q.answers.UntilFired(&key))
		}
	})
}
