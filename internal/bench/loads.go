package bench

import (
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// Frame is the length of a tick.
const Frame = time.Second / 60

// Crowd is the usual number of tasks in a benchmark.
const Crowd = 10_000

// Populated returns a scheduler that plays n results of step, and that is closed when the benchmark ends.
func Populated(b *testing.B, n int, step func() wait.Instruction) *co.Scheduler {
	s := co.New()
	b.Cleanup(func() { Must(b, s.Close()) })
	for range n {
		s.Play(step())
	}
	return s
}

// Always gives Populated the same instruction for every task.
func Always(step wait.Instruction) func() wait.Instruction {
	return func() wait.Instruction { return step }
}

// Ticks is one tick of s, as the given number of units.
func Ticks(b *testing.B, s *co.Scheduler, units int) Load {
	return func() int {
		Must(b, s.Tick(Frame))
		return units
	}
}

// TickEach is one tick of a new scheduler in which n tasks play step. Each task is a unit.
func TickEach(b *testing.B, n int, step wait.Instruction) Load {
	return Ticks(b, Populated(b, n, Always(step)), n)
}

// A PlainTween is what a conventional tween library keeps for each tween.
type PlainTween struct {
	P               *float64
	From, To        float64
	Elapsed, Length time.Duration
	Ease            tween.Ease
}

// EndlessTweens gives Populated tweens that never end. Their lengths differ, so that no two share the work of an ease.
func EndlessTweens() func() wait.Instruction {
	length := 1000 * time.Hour
	return func() wait.Instruction {
		length++
		return tween.To(new(float64), 1, length, tween.OutQuad)
	}
}
