package presses

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

type Game struct {
	text    string
	confirm ebiten.Key
	hovered bool
}

func enter() bool { return inpututil.IsKeyJustPressed(ebiten.KeyEnter) }
func space() bool { return inpututil.IsKeyJustPressed(ebiten.KeySpace) }

func anyKey() wait.Instruction {
	return wait.Until(func() bool { return len(inpututil.AppendJustPressedKeys(nil)) > 0 })
}

func (g *Game) confirmed() bool { return inpututil.IsKeyJustPressed(g.confirm) || space() }

func (g *Game) say(await co.Await, line string) {
	g.text = line
	await(wait.Until(g.confirmed))
}

func (g *Game) straight(await co.Await) {
	await(wait.Until(enter))
	g.text = "two"
	await(wait.Until(enter)) // want `IsKeyJustPressed\(ebiten.KeyEnter\) is still true from the wait before.*wait.Frame`
	g.say(await, "three")
	g.say(await, "four")     // want "one press ends both"
	await(wait.Until(space)) // want "KeySpace"
}

func (g *Game) dialogue(await co.Await, lines []string) {
	for _, g.text = range lines {
		await(anyKey()) // want "AppendJustPressedKeys"
	}
	for _, line := range lines {
		g.say(await, line) // want "one press ends both"
	}
	for range lines {
		for !enter() { // want "one press ends both"
			await(wait.Frame())
		}
	}
}

func (g *Game) generator(yield func(wait.Instruction) bool) {
	next := wait.While(func() bool { return !inpututil.IsKeyJustReleased(ebiten.KeyEnter) })
	if !yield(next) {
		return
	}
	yield(wait.Timeout(nil, time.Second, next)) // want "IsKeyJustReleased"
}

func (g *Game) built(s *co.Scheduler) {
	s.Play(wait.Sequence(wait.Until(enter), wait.Do(func() {}),
		wait.Until(enter))) // want "one press ends both"
	s.Play(wait.Repeat(5, anyKey()))                                                    // want "one press ends both"
	s.Play(wait.Loop(co.Call(func(await co.Await) { await(wait.Until(g.confirmed)) }))) // want "one press ends both"
}

func (g *Game) aFrameApart(await co.Await, lines []string) {
	next := wait.Sequence(wait.Frame(), wait.Until(enter))
	await(next)
	await(next)
	for range lines {
		await(wait.Until(space))
		await(wait.Frame())
	}
	for _, line := range lines {
		for range line {
			await(wait.Seconds(0.02))
		}
		await(wait.Until(enter))
	}
}

func (g *Game) otherKeys(await co.Await, combo []ebiten.Key) {
	await(wait.Until(enter))
	await(wait.Until(space))
	await(wait.Until(func() bool { return !space() }))
	await(wait.Until(space))
	for _, key := range combo {
		await(wait.Until(func() bool { return inpututil.IsKeyJustPressed(key) }))
	}
	for range 2 {
		await(wait.Until(func() bool { return ebiten.IsKeyPressed(ebiten.KeyEnter) }))
	}
	for range 2 {
		await(wait.Until(func() bool { return enter() && g.hovered }))
	}
}

func (g *Game) apart(await co.Await, s *co.Scheduler) {
	if g.hovered {
		await(wait.Until(enter))
	} else {
		await(wait.Until(enter))
	}
	switch g.text {
	case "a":
		await(wait.Until(space))
	case "b":
		await(wait.Until(space))
	}
	for range 2 {
		await(wait.Until(enter))
		break
	}
	s.Play(wait.Until(enter))
	s.Play(wait.All(wait.Until(enter), wait.Until(enter)))
	for {
		if enter() {
			g.text = "jump"
		}
		await(wait.Frame())
	}
}

type director struct{ await co.Await }

func (d director) pause() { d.await(wait.Seconds(1)) }

func (d director) scene() {
	d.await(wait.Until(enter))
	d.pause()
	d.await(wait.Until(enter))
}

func forever() bool { return enter() || forever() }

func again() wait.Instruction { return wait.Sequence(wait.Until(forever), wait.Lazy(again)) }

func recurse(await co.Await) {
	await(again())
	recurse(await)
}
