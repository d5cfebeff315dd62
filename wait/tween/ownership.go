package tween

import (
	"image/color"
	"reflect"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/owners"
)

// This file says which variables each tween owns, and where it leaves them. See instr.Tween.

// tween is embedded in each operation that is an instr.Tween. It has the methods that suit most.
type tween struct{ motion }

func (tween) Role() owners.Role    { return owners.Plain }
func (tween) Length(d int64) int64 { return d }

// leastLostLength is the least time that a tween takes whose length depends on its variable, if it does not get that.
// The variable's owner may hold it on the target, and the idle Loop that has to give way would then run away.
const leastLostLength = int64(10 * time.Millisecond)

func (t *toward[T]) Length(int64) int64   { return max(t.timeLeft(), leastLostLength) }
func (a *along[V, N]) Length(int64) int64 { return max(a.timeLeft(), leastLostLength) }
func (t *springTo) Length(int64) int64    { return max(t.timeLeft(), leastLostLength) }

func (*yoyo[T]) Role() owners.Role  { return owners.Yoyo }
func (*springTo) Role() owners.Role { return owners.Spring }

func (n *numberTo[T]) Writes() (owners.Variable, int)   { return owners.Of(n.p), 1 }
func (y *yoyo[T]) Writes() (owners.Variable, int)       { return owners.Of(y.p), 1 }
func (t *turn[T]) Writes() (owners.Variable, int)       { return owners.Of(t.p), 1 }
func (t *toward[T]) Writes() (owners.Variable, int)     { return owners.Of(t.p), 1 }
func (c *colorTo) Writes() (owners.Variable, int)       { return owners.Of(c.p), 1 }
func (t *springTo) Writes() (owners.Variable, int)      { return owners.Of(&t.spring.Value), 1 }
func (m *pointTo[V, N]) Writes() (owners.Variable, int) { return owners.Of(m.p), 2 }
func (a *along[V, N]) Writes() (owners.Variable, int)   { return owners.Of(a.p), 2 }
func (c *chase[V, N]) Writes() (owners.Variable, int)   { return owners.Of(c.p), 2 }

func (n *numberTo[T]) Destination(int) owners.Destination     { return endsOn(n.to) }
func (*yoyo[T]) Destination(int) owners.Destination           { return owners.Destination{} }
func (t *turn[T]) Destination(int) owners.Destination         { return endsOn(t.to) }
func (t *toward[T]) Destination(int) owners.Destination       { return endsOn(t.to) }
func (c *colorTo) Destination(int) owners.Destination         { return owners.EndsOn(clip.PackColor(c.to)) }
func (t *springTo) Destination(int) owners.Destination        { return endsOn(t.target) }
func (m *pointTo[V, N]) Destination(i int) owners.Destination { return m.to.destination(i) }
func (*chase[V, N]) Destination(int) owners.Destination       { return owners.Destination{} }

func (a *along[V, N]) Destination(i int) owners.Destination {
	return point[N](a.path[len(a.path)-1]).destination(i)
}

// endsOn adds 0, which turns a negative zero into the zero that it equals.
func endsOn[T Number](v T) owners.Destination { return owners.EndsOn(toBits(v + 0)) }

func (p point[N]) destination(i int) owners.Destination { return endsOn([...]N{p.X, p.Y}[i]) }

// A Value of a number, a point or a colour has the same variables and destinations as the other tweens of those.

func (v *valueRun[T]) Writes() (owners.Variable, int) {
	switch t := reflect.TypeFor[T](); {
	case isPoint(t):
		return owners.Of(v.p), 2
	case t.Size() == 0: // such values may all have one address
		return owners.Variable{}, 0
	}
	return owners.Of(v.p), 1
}

func (v *valueRun[T]) Destination(i int) owners.Destination {
	if c, ok := any(&v.to).(*color.NRGBA); ok {
		return owners.EndsOn(clip.PackColor(*c))
	}
	to := reflect.ValueOf(&v.to).Elem()
	if isPoint(to.Type()) {
		to = to.Field(i)
	}
	switch {
	case to.Kind() == reflect.Float32:
		return endsOn(float32(to.Float()))
	case to.Kind() == reflect.Float64:
		return endsOn(to.Float())
	case to.CanInt():
		return owners.EndsOn(lowBytes(uint64(to.Int()), to.Type().Size()))
	case to.CanUint():
		return endsOn(to.Uint())
	}
	return owners.EndsOnValue(to)
}

// isPoint reports whether t is a struct of two numbers of one type, named X and Y.
func isPoint(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() != 2 {
		return false
	}
	x, y := t.Field(0), t.Field(1)
	isNumber := reflect.Int <= x.Type.Kind() && x.Type.Kind() <= reflect.Float64
	return x.Name == "X" && y.Name == "Y" && x.Type == y.Type && isNumber
}
