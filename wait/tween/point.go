package tween

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Move is [To] for a point. V is any struct with exactly the untagged fields X and Y, as image.Point and most
// engines' vectors are. For one with tags, convert the pointer: (*struct{ X, Y float64 })(&v).
func Move[V ~struct{ X, Y N }, N Number](p *V, to V, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Move", p)
	target := point[N](to)
	mustBeNumber("Move", target.X)
	mustBeNumber("Move", target.Y)
	return instruction(&pointTo[V, N]{p: p, to: target, ease: e}, d)
}

// A point is what any V converts to, since Go gives no access to the fields of a type parameter.
type point[N Number] struct{ X, Y N }

func lerpPoint[N Number](a, b point[N], t float64) point[N] {
	return point[N]{lerpNumber(a.X, b.X, t), lerpNumber(a.Y, b.Y, t)}
}

// The run of a pointTo holds its start.
type pointTo[V ~struct{ X, Y N }, N Number] struct {
	tween
	p    *V
	to   point[N]
	ease Ease
}

func (m *pointTo[V, N]) Describe(d int64) string {
	return describe("Move", m.ease, m.to, time.Duration(d))
}

func (m *pointTo[V, N]) Begin(d int64) (instr.Run, int64) {
	from := point[N](*m.p)
	if d > 0 {
		*m.p = V(lerpPoint(from, m.to, m.ease.at(0)))
	}
	return instr.Run{A: toBits(from.X), B: toBits(from.Y)}, d
}

func (m *pointTo[V, N]) Move(run *instr.Run, elapsed, length int64) {
	from := point[N]{fromBits[N](run.A), fromBits[N](run.B)}
	*m.p = V(lerpPoint(from, m.to, m.ease.at(instr.Progress(elapsed, length))))
}

func (m *pointTo[V, N]) End(instr.Run) { *m.p = V(m.to) }
