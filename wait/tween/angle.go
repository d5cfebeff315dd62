package tween

import (
	"fmt"
	"math"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Turn is [To] for an angle: it goes the short way round, and upward if the two ways are equal.
// A whole turn is full, such as 360, 2π or 1.
//
// It ends exactly on to. Until then it counts on from where it began, so from 350 to 10 it passes 365, and not 5.
// So take the remainder before you use an angle as an index.
// An integer that would leave its type's range wraps by a whole turn. It panics unless full is above 0, and both are finite.
func Turn[T Number](p *T, to, full T, d time.Duration, e Ease) wait.Instruction {
	mustPoint("Turn", p)
	if !isFinite(float64(to)) {
		panic(fmt.Sprintf("tween.Turn: to is %v: check the arithmetic that gave it", to))
	}
	return instruction(&turn[T]{p: p, to: to, circle: newCircle("Turn", full), ease: e}, d)
}

// AngleKeys is [Keys] for an angle, of which a whole turn is full. [Clip.Blend] fades it in the short way round, as [Turn] goes.
// Its keys are plain numbers, so from a key of 0 to one of 720 it turns twice.
func AngleKeys[T Number](name string, p *T, full T) Keyed[T] {
	mustPoint("AngleKeys", p)
	target := angleTarget[T]{numberTarget[T]{p}, newCircle("AngleKeys", full)}
	return numberKeys[T](clip.Track{Name: name, Kind: clip.Numbers, Target: target, Full: float64(full)})
}

// A circle does the arithmetic of angles.
type circle[T Number] struct{ full float64 }

func newCircle[T Number](call string, full T) circle[T] {
	if full <= 0 || !isFinite(float64(full)) {
		panic(fmt.Sprintf("tween.%s: full is %v: pass the size of a whole turn, such as 360, 2*math.Pi or 1", call, full))
	}
	return circle[T]{float64(full)}
}

// shortWay returns how far to turn: over minus a half turn, and at most a half turn.
func (c circle[T]) shortWay(from, to float64) float64 {
	way := math.Mod(to-from, c.full)
	switch half, tolerance := float64(c.full/2), c.tolerance(from, to); {
	case way > half+tolerance:
		return way - c.full
	case way <= -half+tolerance:
		return way + c.full
	}
	return way
}

// tolerance returns by how much rounding can make two opposite angles miss a half turn, as 3π/2 and π/2 do in a float32.
func (c circle[T]) tolerance(a, b float64) float64 {
	const float32Error, float64Error, mostOfATurn = 0x1p-22, 0x1p-51, 1e-4
	relative := float64Error
	switch {
	case isInteger[T]():
		return 0
	case isFloat32[T]():
		relative = float32Error
	}
	return min(float64(relative*max(math.Abs(a), math.Abs(b), c.full)), float64(c.full*mostOfATurn))
}

// turned returns the angle that lies a fraction t of the way on from another.
func (c circle[T]) turned(from T, way, t float64) T {
	angle := float64(from) + float64(way*t)
	if isInteger[T]() {
		angle = math.Floor(angle + 0.5)
		if lowest, highest := limits[T](); angle < float64(lowest) || angle > float64(highest) {
			angle -= float64(c.full * math.Floor(angle/c.full))
		}
	}
	return nearest[T](angle)
}

// The run of a turn holds its start in A, and how far it goes in B.
type turn[T Number] struct {
	tween
	circle[T]
	p    *T
	to   T
	ease Ease
}

func (t *turn[T]) Describe(d int64) string {
	return describe("Turn", t.ease, t.to, t.full, time.Duration(d))
}

func (t *turn[T]) Begin(d int64) (instr.Run, int64) {
	run := instr.Run{A: toBits(*t.p), B: toBits(t.shortWay(float64(*t.p), float64(t.to)))}
	if d > 0 {
		t.move(run, 0)
	}
	return run, d
}

func (t *turn[T]) Move(run *instr.Run, elapsed, length int64) {
	t.move(*run, instr.Progress(elapsed, length))
}

func (t *turn[T]) move(run instr.Run, progress float64) {
	*t.p = t.turned(fromBits[T](run.A), fromBits[float64](run.B), t.ease.at(progress))
}

func (t *turn[T]) End(instr.Run) { *t.p = t.to }

type angleTarget[T Number] struct {
	numberTarget[T]
	circle[T]
}

// Fade takes the way that is short to the track's origin, so that a track that spins cannot flip it halfway.
func (a angleTarget[T]) Fade(from uint64, origin float64, now uint64, weight float64) uint64 {
	start := fromBits[T](from)
	way := a.shortWay(float64(start), origin) + (a.Unpack(now) - origin)
	return toBits(a.turned(start, way, weight))
}
