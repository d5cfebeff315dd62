package dropped

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type step = wait.Instruction

type Door struct {
	x      float64
	opened co.Signal
	onHit  func() step
}

type Mover interface{ Move() wait.Instruction }

func (d *Door) open() step { return tween.To(&d.x, 1, time.Second, nil) }

func (d *Door) patrol() co.Routine { return co.Script(d.script) }

func (d *Door) script(await co.Await) {
	wait.Seconds(1)                // want "instruction is built and dropped"
	d.open()                       // want "instruction is built and dropped"
	d.opened.UntilFired()          // want "instruction is built and dropped"
	d.onHit()                      // want "instruction is built and dropped"
	d.patrol()                     // want "routine is built and dropped"
	co.Call(func(inner co.Await) { // want "instruction is built and dropped"
		wait.Frame() // want "instruction is built and dropped"
	})
}

func generator(yield func(wait.Instruction) bool) {
	for range 3 {
		tween.To(new(int), 1, time.Second, nil) // want "instruction is built and dropped"
	}
}

// These have no one remedy, so they get no fix.
func host(d *Door, m Mover) {
	m.Move()            // want "instruction is built and dropped"
	co.Script(d.script) // want "routine is built and dropped"
}

func noFix(await co.Await, d *Door) {
	defer d.open() // want "instruction is built and dropped"
	go d.patrol()  // want "routine is built and dropped"
	await(wait.Do(func() {
		d.open() // want "instruction is built and dropped"
	}))
	for await := range 3 {
		wait.Frames(await) // want "instruction is built and dropped"
	}
	if wait := d.x; wait > 0 {
		d.patrol() // want "routine is built and dropped"
	}
}

func load(string) (wait.Instruction, error) { return wait.Frame(), nil }

func withAnError(await co.Await) {
	load("intro") // want "instruction is built and dropped"
}

func unnamed(co.Await) {
	wait.Frame() // want "instruction is built and dropped"
}

func helper(yield func(wait.Instruction) bool) bool {
	wait.Frame() // want "instruction is built and dropped"
	return yield(wait.Frame())
}

type stack[T any] struct{ all []T }

func (s *stack[T]) Pop() T { return s.all[0] }

func nearMisses(s *co.Scheduler, d *Door, m wait.Machine, undo *stack[wait.Instruction]) {
	_ = d.open()
	_ = d.patrol()
	s.Play(d.open())
	s.Start(d.patrol()).Named("patrol")
	m.Next()
	undo.Pop()
	slices.Values([]int{1})
	next, stop := iter.Pull(d.patrol())
	defer stop()
	next()
	d.patrol()(func(wait.Instruction) bool { return false })
}

func actsAtOnce(await co.Await, g *co.Group, d *Door) {
	g.Play(d.open()).UntilDone() // want "instruction is built and dropped"
}

func cleansUp(yield func(wait.Instruction) bool) {
	wait.Frame() // want "instruction is built and dropped"
	println("unlock")
}

func ownRoutine(await co.Await, d *Door) {
	co.Script(d.script) // want "routine is built and dropped"
}

func animators(await co.Await, a *anim.Animator) {
	a.Set("hover")
	a.Play("refuse")      // want "an Animator's Play only builds an instruction.*a Group's Play"
	a.UntilEnded("hover") // want "instruction is built and dropped"
	await(a.Play("refuse"))
}

type button struct{ *anim.Animator }

func (b button) click() {
	b.Play("press") // want "an Animator's Play"
}

func chapters(await co.Await, c *session.Chapter, s *session.Session, buy func(context.Context) (int, error)) {
	c.Checkpoint()                          // want "instruction is built and dropped"
	tape.Once(c.Tape, "buy", new(int), buy) // want "instruction is built and dropped"
	s.Checkpoint()
	c.Play(wait.Frame())
}
