// Package wait has the library's names, and none of its types.
package wait

import "time"

type (
	Instruction struct{}
	Await       func(Instruction)
	Progress    struct{}
	Queue       struct{}
)

func Seconds(float64) Instruction        { return Instruction{} }
func Duration(time.Duration) Instruction { return Instruction{} }
func Step(string) Instruction            { return Instruction{} }

type Game struct {
	Progress Progress
	Moves    Queue
}

func script(await Await, yield func(Instruction) bool, enemies map[string]int) {
	Seconds(float64(time.Second))
	yield(Duration(2))
	go await(Step("a"))
	time.Sleep(time.Second)
	for range enemies {
		await(Step("turn"))
	}
}
