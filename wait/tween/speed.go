package tween

import (
	"fmt"
	"math"
	"slices"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Toward moves *p from where it is to the target, at speed units a second. It ends exactly on the target, after
// distance ÷ speed. No distance takes no time; otherwise a speed of 0 never arrives. A negative speed panics.
//
// One that is interrupted and played again goes on at the same speed, as a tween of fixed length would not.
func Toward[T Number](p *T, to T, speed float64) wait.Instruction {
	mustPoint("Toward", p)
	mustBeNumber("Toward", to)
	return atSpeed("Toward", &toward[T]{p: p, to: to, speed: speed}, speed)
}

// Along moves *p along the straight legs of a path, at speed units a second, as [Toward] does along a line.
//
// It begins at the distance *travelled from the first point, and keeps that up to date, so an interrupted walk goes
// on from where it was. With a nil travelled it begins at the first point. V is as for [Move].
// It panics if the path is empty, or has a point that is not finite.
func Along[V ~struct{ X, Y N }, N Number](p *V, travelled *float64, speed float64, path ...V) wait.Instruction {
	mustPoint("Along", p)
	if len(path) == 0 {
		panic("tween.Along: the path is empty: pass at least one point")
	}
	a := &along[V, N]{p: p, travelled: travelled, speed: speed, path: slices.Clone(path), reach: make([]float64, len(path))}
	for i, v := range path {
		from, to := point[N](path[max(i-1, 0)]), point[N](v)
		a.reach[i] = a.reach[max(i-1, 0)] + hypot(float64(to.X)-float64(from.X), float64(to.Y)-float64(from.Y))
		if !isFinite(a.reach[i]) {
			panic(fmt.Sprintf("tween.Along: point %d is %v: pass finite points", i, to))
		}
	}
	return atSpeed("Along", a, speed)
}

// hypot gives the same bits on every processor, as math.Hypot does not.
func hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

func atSpeed(call string, m instr.Tween, speed float64) wait.Instruction {
	if speed < 0 || math.IsNaN(speed) {
		panic(fmt.Sprintf("tween.%s: speed is %v: pass units a second, 0 or more", call, speed))
	}
	if speed == 0 {
		return instruction(standstill{m}, 0)
	}
	return instruction(m, 0)
}

// A standstill is a tween at a speed of 0. It takes its variables from earlier motions, and then sleeps so that the host can too.
type standstill struct{ instr.Tween }

func (standstill) Kind() instr.Kind { return instr.KindLazy }

func (s standstill) Build(int64) instr.Instruction {
	if s.Length(0) == instr.Never {
		return instr.Instruction(wait.Sequence(instruction(firstWrite(s), 0), wait.Forever()))
	}
	return instr.New(s.Tween, 0)
}

// A firstWrite begins a tween, and is then over.
type firstWrite standstill

func (firstWrite) Length(int64) int64 { return 0 }
func (firstWrite) End(instr.Run)      {}

func (f firstWrite) Begin(n int64) (instr.Run, int64) {
	run, _ := f.Tween.Begin(n)
	return run, 0
}

func timeToCover(distance, speed float64) int64 {
	seconds := distance / speed
	if math.IsNaN(seconds) {
		return 0
	}
	return instr.Instruction(wait.Seconds(seconds)).N()
}

func covered(speed float64, elapsed int64) float64 { return speed * float64(elapsed) / 1e9 }

// The run of a toward holds its start in A.
type toward[T Number] struct {
	tween
	p     *T
	to    T
	speed float64
}

func (t *toward[T]) Describe(int64) string { return describe("Toward", nil, t.to, t.speed) }
func (t *toward[T]) End(instr.Run)         { *t.p = t.to }

func (t *toward[T]) distanceFrom(from T) float64 {
	if isInteger[T]() {
		return float64(gap(min(from, t.to), max(from, t.to)))
	}
	return math.Abs(float64(t.to) - float64(from))
}

func (t *toward[T]) timeLeft() int64 { return timeToCover(t.distanceFrom(*t.p), t.speed) }

func (t *toward[T]) Begin(int64) (instr.Run, int64) { return instr.Run{A: toBits(*t.p)}, t.timeLeft() }

func (t *toward[T]) Move(run *instr.Run, elapsed, _ int64) {
	from := fromBits[T](run.A)
	distance := t.distanceFrom(from)
	step := min(covered(t.speed, elapsed), distance)
	switch {
	case isInteger[T]():
		*t.p = lerpInteger(from, t.to, step/distance)
	case from < t.to:
		*t.p = T(float64(from) + step)
	default:
		*t.p = T(float64(from) - step)
	}
}

// The run of an along holds, in A, the distance at which it began.
type along[V ~struct{ X, Y N }, N Number] struct {
	tween
	p         *V
	travelled *float64
	speed     float64
	path      []V
	reach     []float64 // the distance to each point
}

func (a *along[V, N]) Describe(int64) string {
	return describe("Along", nil, a.speed, instr.Count(len(a.path), "point", "points"))
}

func (a *along[V, N]) total() float64 { return a.reach[len(a.reach)-1] }

func (a *along[V, N]) Travelled() *float64 { return a.travelled }
func (a *along[V, N]) timeLeft() int64     { return timeToCover(a.total()-a.start(), a.speed) }

// start returns the distance at which a run would begin now.
func (a *along[V, N]) start() float64 {
	if a.travelled != nil && *a.travelled > 0 {
		return min(*a.travelled, a.total())
	}
	return 0
}

func (a *along[V, N]) Begin(int64) (instr.Run, int64) {
	start := a.start()
	a.standAt(start)
	return instr.Run{A: toBits(start)}, a.timeLeft()
}

func (a *along[V, N]) Move(run *instr.Run, elapsed, _ int64) {
	a.standAt(min(fromBits[float64](run.A)+covered(a.speed, elapsed), a.total()))
}

func (a *along[V, N]) End(instr.Run) {
	instr.Store(a.travelled, a.total())
	*a.p = a.path[len(a.path)-1]
}

func (a *along[V, N]) standAt(distance float64) {
	instr.Store(a.travelled, distance)
	i, onPoint := slices.BinarySearch(a.reach, distance)
	if onPoint {
		*a.p = a.path[i]
		return
	}
	t := (distance - a.reach[i-1]) / (a.reach[i] - a.reach[i-1]) // strictly between two points, so they differ
	*a.p = V(lerpPoint(point[N](a.path[i-1]), point[N](a.path[i]), t))
}
