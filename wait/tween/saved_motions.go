package tween

import (
	"image/color"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
)

// This file lets each motion go on from a saved game: see instr.Resumable. Resume makes a twin of the operation
// with the saved target, since an operation is shared by its runs. The twin keeps the new variable and ease.

// movedOn is LastWrite for a twin whose variable is a spare one.
func movedOn(twin instr.Resumable, run instr.Run, movedAt, length int64) func() string {
	return sync.OnceValue(func() string { // copies of a Progress share the result, maybe between goroutines
		twin.Move(&run, movedAt, length)
		return twin.Holds()
	})
}

func resumed(fits bool, twin instr.Resumable, run instr.Run) (instr.Resumable, instr.Run) {
	if !fits {
		return nil, instr.Run{}
	}
	return twin, run
}

// numberText and readNumber convert between the text of a number and its bits in a run.

func numberText[T Number](bits uint64) string { return textOf(fromBits[T](bits)) }

func readNumber[T Number](text string, bits *uint64) bool {
	var v T
	fits := readText(text, &v)
	*bits = toBits(v)
	return fits
}

// pointText and readPoint do the same for a point, which takes both words of a run.

func pointText[N Number](run instr.Run) string {
	return textOf(point[N]{fromBits[N](run.A), fromBits[N](run.B)})
}

func readPoint[N Number](text string, run *instr.Run) bool {
	var p point[N]
	fits := readText(text, &p)
	run.A, run.B = toBits(p.X), toBits(p.Y)
	return fits
}

// To and FromTo.

func (n *numberTo[T]) Holds() string { return textOf(*n.p) }

func (n *numberTo[T]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "To", From: numberText[T](run.A), To: textOf(n.to)}
}

func (n *numberTo[T]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run := *n, instr.Run{}
	fits := readNumber[T](saved.From, &run.A) && readText(saved.To, &twin.to)
	return resumed(fits, &twin, run)
}

func (n *numberTo[T]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *n
	twin.p = new(T)
	return movedOn(&twin, run, movedAt, length)
}

// Yoyo.

func (*yoyo[T]) Displaces()      {}
func (y *yoyo[T]) Holds() string { return textOf(*y.p) }

func (y *yoyo[T]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Yoyo", From: numberText[T](run.A), To: textOf(y.to), With: numberText[T](run.B)}
}

func (y *yoyo[T]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run := *y, instr.Run{}
	fits := readNumber[T](saved.From, &run.A) && readText(saved.To, &twin.to) && readNumber[T](saved.With, &run.B)
	return resumed(fits, &twin, run)
}

func (y *yoyo[T]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *y
	twin.p = new(T)
	return movedOn(&twin, run, movedAt, length)
}

// Turn.

func (t *turn[T]) Holds() string { return textOf(*t.p) }

func (t *turn[T]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Turn", From: numberText[T](run.A), To: textOf(t.to), With: numberText[float64](run.B)}
}

func (t *turn[T]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run := *t, instr.Run{}
	fits := readNumber[T](saved.From, &run.A) && readText(saved.To, &twin.to) && readNumber[float64](saved.With, &run.B)
	return resumed(fits, &twin, run)
}

func (t *turn[T]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *t
	twin.p = new(T)
	return movedOn(&twin, run, movedAt, length)
}

// Toward.

func (t *toward[T]) Holds() string { return textOf(*t.p) }

func (t *toward[T]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Toward", From: numberText[T](run.A), To: textOf(t.to), With: textOf(t.speed)}
}

func (t *toward[T]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run := *t, instr.Run{}
	fits := readNumber[T](saved.From, &run.A) && readText(saved.To, &twin.to) && readText(saved.With, &twin.speed)
	return resumed(fits, &twin, run)
}

func (t *toward[T]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *t
	twin.p = new(T)
	return movedOn(&twin, run, movedAt, length)
}

// Color.

func (c *colorTo) Holds() string { return textOf(*c.p) }

func (c *colorTo) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Color", From: textOf(clip.UnpackColor(run.A)), To: textOf(c.to)}
}

func (c *colorTo) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, from := *c, color.NRGBA{}
	fits := readText(saved.From, &from) && readText(saved.To, &twin.to)
	return resumed(fits, &twin, instr.Run{A: clip.PackColor(from)})
}

func (c *colorTo) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *c
	twin.p = new(color.NRGBA)
	return movedOn(&twin, run, movedAt, length)
}

// Move.

func (m *pointTo[V, N]) Holds() string { return textOf(*m.p) }

func (m *pointTo[V, N]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Move", From: pointText[N](run), To: textOf(m.to)}
}

func (m *pointTo[V, N]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run := *m, instr.Run{}
	fits := readPoint[N](saved.From, &run) && readText(saved.To, &twin.to)
	return resumed(fits, &twin, run)
}

func (m *pointTo[V, N]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *m
	twin.p = new(V)
	return movedOn(&twin, run, movedAt, length)
}

// Along saves its whole path, since a game often works that out from where the walker stands.

// farthestSaved keeps a save that someone has edited from giving a path a length that is not finite.
const farthestSaved = 1e150

func (a *along[V, N]) Holds() string { return textOf(*a.p) }

func (a *along[V, N]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Along", From: numberText[float64](run.A), To: textOf(a.path), With: textOf(a.speed)}
}

func (a *along[V, N]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	var start, speed float64
	var path []V
	fits := readText(saved.From, &start) && readText(saved.To, &path) && readText(saved.With, &speed)
	isFar := func(v V) bool { return !(hypot(float64(point[N](v).X), float64(point[N](v).Y)) < farthestSaved) }
	if !fits || !(start >= 0 && speed > 0 && isFinite(speed)) || len(path) == 0 || slices.ContainsFunc(path, isFar) {
		return nil, instr.Run{}
	}
	twin := instr.Instruction(Along(a.p, a.travelled, speed, path...)).Op().(*along[V, N])
	return twin, instr.Run{A: toBits(start)}
}

func (a *along[V, N]) LastWrite(run instr.Run, movedAt, length int64) func() string {
	twin := *a
	twin.p, twin.travelled = new(V), nil
	return movedOn(&twin, run, movedAt, length)
}

// Chase reads its target from the new function.

func (c *chase[V, N]) Holds() string { return textOf(*c.p) }

func (*chase[V, N]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Chase", From: pointText[N](run)}
}

func (c *chase[V, N]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	var run instr.Run
	fits := readPoint[N](saved.From, &run)
	return resumed(fits, c, run)
}

// A Value whose type has no text saves none, and so begins again.

func (v *valueRun[T]) Holds() string { return textOf(*v.p) }

func (v *valueRun[T]) Course(instr.Run) instr.Course {
	return instr.Course{Of: "Value", From: textOf(v.from), To: textOf(v.to)}
}

func (v *valueRun[T]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	target := *v.valueTo
	twin := &valueRun[T]{valueTo: &target}
	return resumed(readText(saved.From, &twin.from) && readText(saved.To, &target.to), twin, instr.Run{})
}

// The start of a Shake is the share that it has added to its offset.

func (*shake[V, N]) Displaces()      {}
func (s *shake[V, N]) Holds() string { return textOf(*s.offset) }

func (s *shake[V, N]) Course(run instr.Run) instr.Course {
	return instr.Course{Of: "Shake", From: pointText[N](run), To: textOf(s.size), With: textOf(int64(s.seed))}
}

func (s *shake[V, N]) Resume(saved instr.Course, _ int64) (instr.Resumable, instr.Run) {
	twin, run, seed := *s, instr.Run{}, int64(0)
	fits := readPoint[N](saved.From, &run) && readText(saved.To, &twin.size) && readText(saved.With, &seed)
	twin.seed = int(seed)
	return resumed(fits, &twin, run)
}

// The start of a spring's To is its swing. One that has lost the spring saves none, since the swing is another's.

// A savedSwing is the numbers of a swing, in the sequence in which a save has them.
type savedSwing struct {
	x, v, omega, zeta float64
	length            time.Duration
	value, velocity   float64
}

func (t *springTo) Holds() string { return textOf([2]float64{t.spring.Value, t.spring.Velocity}) }

func (t *springTo) Course(run instr.Run) instr.Course {
	course := instr.Course{Of: "Spring.To", To: textOf(t.target)}
	if w := &t.spring.swing; run.A == t.spring.plays {
		course.From = textOf(savedSwing{w.x, w.v, w.omega, w.zeta, w.length, w.value, w.velocity})
	}
	return course
}

func (t *springTo) Resume(saved instr.Course, elapsed int64) (instr.Resumable, instr.Run) {
	twin := &resumedSpringTo{springTo: *t, elapsed: time.Duration(elapsed)}
	fits := readText(saved.To, &twin.target)
	if saved.From == "" {
		return resumed(fits, twin, instr.Run{A: math.MaxUint64}) // the number of no play, so it never writes
	}
	twin.saved = new(savedSwing)
	return resumed(fits && readText(saved.From, twin.saved), twin, instr.Run{A: t.spring.plays + 1})
}

func (t *springTo) LastWrite(instr.Run, int64, int64) func() string {
	written := [2]float64{t.spring.swing.value, t.spring.swing.velocity}
	return func() string { return textOf(written) }
}

// A resumedSpringTo is a spring's To that goes on from a saved game.
type resumedSpringTo struct {
	springTo
	saved   *savedSwing // nil if it had lost the spring
	elapsed time.Duration
}

// RunOn does what Begin did in the first play. It is called only if the motion has got the spring.
func (t *resumedSpringTo) RunOn(r instr.Runner) {
	s, w := t.spring, t.saved
	if w == nil {
		return
	}
	s.plays++
	s.swing = swing{
		oscillator: oscillator{w.x, w.v, w.omega, w.zeta}, rest: t.target, length: w.length,
		runner: r, began: r.Now() - t.elapsed, spring: s, value: w.value, velocity: w.velocity,
	}
}

// Outcome makes a Follow an instr.SelfSaving.
func (f *following) Outcome() (string, instr.Outcome) {
	if f.writes() {
		return "Spring.Follow", instr.Unfinished
	}
	return "Spring.Follow", instr.Silenced
}
