package tween

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Chase is [Move] to a target that moves: a coin that flies to a running player. It reads the target at each move,
// and after d it ends exactly on it. If the target is NaN, the task fails. To trail a target with no end, use [Spring.Follow].
//
// A target that another tween moves is seen as of that tween's last move, which may be a frame old.
func Chase[V ~struct{ X, Y N }, N Number](p *V, target func() V, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Chase", p)
	if target == nil {
		panic("tween.Chase: target is nil: pass the function that gives it")
	}
	return instruction(&chase[V, N]{p: p, target: target, ease: e}, d)
}

// The run of a chase holds its start.
type chase[V ~struct{ X, Y N }, N Number] struct {
	tween
	p      *V
	target func() V
	ease   Ease
}

func (c *chase[V, N]) Describe(d int64) string {
	return describe("Chase", c.ease, instr.FuncName(c.target), time.Duration(d))
}

func (c *chase[V, N]) Begin(d int64) (instr.Run, int64) {
	from := point[N](*c.p)
	if d > 0 {
		*c.p = V(lerpPoint(from, c.aim(), c.ease.at(0)))
	}
	return instr.Run{A: toBits(from.X), B: toBits(from.Y)}, d
}

func (c *chase[V, N]) Move(run *instr.Run, elapsed, length int64) {
	from := point[N]{fromBits[N](run.A), fromBits[N](run.B)}
	*c.p = V(lerpPoint(from, c.aim(), c.ease.at(instr.Progress(elapsed, length))))
}

func (c *chase[V, N]) End(instr.Run) { *c.p = V(c.aim()) }

func (c *chase[V, N]) aim() point[N] {
	target := point[N](c.target())
	mustBeNumber("Chase", target.X)
	mustBeNumber("Chase", target.Y)
	return target
}
