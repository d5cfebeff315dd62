package tween

import (
	"fmt"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/easing"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Value moves *p from where it is to the target, over d. The function lerp returns the value a fraction t
// of the way from a to b. Where the ease overshoots, t is below 0 or above 1.
func Value[T any](p *T, to T, d time.Duration, e Ease, lerp func(a, b T, t float64) T) wait.Instruction {
	mustPoint("Value", p)
	if lerp == nil {
		panic("tween.Value: lerp is nil: pass the function that blends two values")
	}
	return instruction(&valueTo[T]{p, to, e, lerp}, d)
}

// A valueTo makes a new motion each time it begins, since its start value may be of any size.
type valueTo[T any] struct {
	p    *T
	to   T
	ease Ease
	lerp func(a, b T, t float64) T
}

func (*valueTo[T]) Kind() instr.Kind          { return instr.KindLazy }
func (v *valueTo[T]) Describe(d int64) string { return describe("Value", v.ease, time.Duration(d)) }

func (v *valueTo[T]) Build(d int64) instr.Instruction { return instr.New(&valueRun[T]{valueTo: v}, d) }

type valueRun[T any] struct {
	*valueTo[T]
	tween
	from T
}

func (*valueRun[T]) Kind() instr.Kind { return instr.KindMotion }
func (v *valueRun[T]) End(instr.Run)  { *v.p = v.to }

func (v *valueRun[T]) Begin(d int64) (instr.Run, int64) {
	v.from = *v.p
	if d > 0 {
		v.Move(nil, 0, d)
	}
	return instr.Run{}, d
}

func (v *valueRun[T]) Move(_ *instr.Run, elapsed, length int64) {
	*v.p = v.lerp(v.from, v.to, v.ease.at(instr.Progress(elapsed, length)))
}

// motion is embedded in each operation that is an instr.Motion.
type motion struct{}

func (motion) Kind() instr.Kind { return instr.KindMotion }

func instruction(op instr.Op, d time.Duration) wait.Instruction {
	return wait.Instruction(instr.New(op, int64(d)))
}

// describe prints a call of this package, with its ease last if it has one.
func describe(call string, e Ease, arguments ...any) string {
	var words []string
	for _, argument := range arguments {
		switch argument.(type) {
		case float32, float64:
			words = append(words, fmt.Sprintf("%.6g", argument))
		default:
			words = append(words, fmt.Sprint(argument))
		}
	}
	if e != nil {
		words = append(words, e.name())
	}
	return "tween." + call + "(" + strings.Join(words, ", ") + ")"
}

func (e Ease) name() string {
	name := instr.FuncName(e)
	switch text := easing.LabelOf(e); {
	case text != "":
		return fmt.Sprintf("%.60s", text)
	case strings.Contains(name, "CubicBezier"):
		return "CubicBezier"
	}
	return strings.TrimPrefix(name, "tween.")
}

func mustPoint[T any](call string, p *T) {
	if p == nil {
		panic("tween." + call + ": p is nil: pass the address of the value to animate")
	}
}
