package tween

import (
	"math"
	"time"

	"golang.org/x/exp/constraints"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Number is any integer or floating-point type.
type Number interface {
	constraints.Integer | constraints.Float
}

// To moves *p from where it is to the target, over d. A nil ease is [Linear].
// An integer rounds to nearest, and saturates at its type's limits where the ease overshoots.
func To[T Number](p *T, to T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("To", p)
	mustBeNumber("To", to)
	return instruction(&numberTo[T]{p: p, to: to, ease: e}, d)
}

// FromTo is [To] from a given start, which it writes when it begins, and not before.
func FromTo[T Number](p *T, from, to T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("FromTo", p)
	mustBeNumber("FromTo", from)
	mustBeNumber("FromTo", to)
	return instruction(&numberFromTo[T]{numberTo[T]{p: p, to: to, ease: e}, from}, d)
}

// Yoyo moves *p to the target in d, and then back along the same curve in d, to exactly where it began: its home.
//
// A Yoyo that interrupts another returns to that one's home, so quick flashes never leave a trace. Any other motion that
// is running goes on beneath it, and the Yoyo returns to wherever that has got to.
func Yoyo[T Number](p *T, to T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Yoyo", p)
	mustBeNumber("Yoyo", to)
	return instruction(&yoyo[T]{p: p, to: to, ease: e}, d)
}

// The run of a number's tween holds its start in A.
type numberTo[T Number] struct {
	tween
	p    *T
	to   T
	ease Ease
}

func (n *numberTo[T]) Describe(d int64) string { return describe("To", n.ease, n.to, time.Duration(d)) }

func (n *numberTo[T]) Begin(d int64) (instr.Run, int64) { return n.beginAt(*n.p, d) }

func (n *numberTo[T]) beginAt(from T, d int64) (instr.Run, int64) {
	if d > 0 {
		*n.p = lerpNumber(from, n.to, n.ease.at(0))
	}
	if p, ok := any(n.p).(*float64); ok && isFinite(float64(n.to-from)) {
		ease := n.ease.orLinear()
		return instr.Glide(p, float64(from), float64(n.to), ease, ease.id()), d
	}
	return instr.Run{A: toBits(from)}, d
}

func (n *numberTo[T]) Move(run *instr.Run, elapsed, length int64) {
	*n.p = lerpNumber(fromBits[T](run.A), n.to, n.ease.at(instr.Progress(elapsed, length)))
}

func (n *numberTo[T]) End(instr.Run) { *n.p = n.to }

type numberFromTo[T Number] struct {
	numberTo[T]
	from T
}

func (n *numberFromTo[T]) Describe(d int64) string {
	return describe("FromTo", n.ease, n.from, n.to, time.Duration(d))
}

func (n *numberFromTo[T]) Begin(d int64) (instr.Run, int64) { return n.beginAt(n.from, d) }

// The run of a yoyo holds its start in A, and its home in B.
type yoyo[T Number] numberTo[T]

func (y *yoyo[T]) Describe(d int64) string { return describe("Yoyo", y.ease, y.to, time.Duration(d)) }
func (y *yoyo[T]) Length(d int64) int64    { return 2 * min(max(d, 0), instr.Never/2) }

func (y *yoyo[T]) Begin(d int64) (instr.Run, int64) {
	run, length := (*numberTo[T])(y).Begin(y.Length(d))
	return instr.Run{A: run.A}, length // it is no glide
}

func (y *yoyo[T]) Move(run *instr.Run, elapsed, length int64) {
	from, out, half := run.A, elapsed, length/2
	if elapsed > half {
		from, out = run.B, length-elapsed
	}
	if out == half {
		*y.p = y.to
		return
	}
	*y.p = lerpNumber(fromBits[T](from), y.to, y.ease.at(instr.Progress(out, half)))
}

func (y *yoyo[T]) End(run instr.Run) { *y.p = fromBits[T](run.B) }

func mustBeNumber[T Number](call string, v T) {
	if math.IsNaN(float64(v)) {
		panic("tween." + call + ": given a NaN: check the arithmetic that gave it")
	}
}
