package tween

import (
	"fmt"
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Spring is a value that moves as a mass on a spring does. It can be sent to a new target at any moment, and keeps
// its velocity, so the motion never jerks. It is solved exactly, and so does not depend on the frame rate.
//
// A new To or Follow takes over: an earlier one writes nothing more, but still ends when it would have.
// A Spring must not be copied while it moves.
type Spring struct {
	// Value is where it is, and Velocity its speed in units a second.
	Value, Velocity float64
	// Period is how long one swing would take with no damping, and about how long it takes to arrive. With 0 it jumps.
	Period time.Duration
	// Bounce is between −1 and 1. At 0 it arrives soonest with no overshoot. Above that it swings, with a damping
	// ratio of 1 − Bounce. Below that it creeps, with a ratio of 1 ÷ (1 + Bounce).
	Bounce float64

	plays uint64     // the latest is the one that writes
	play  oscillator // of that, if it is a To
}

// To sends the spring to target, from the Value and Velocity that it has when that begins.
//
// It ends once hypot(distance, Velocity ÷ ω), where ω = 2π ÷ Period, is a thousandth of what it was. It is then
// exactly on the target, and at rest. It panics if the target or a field is out of range.
func (s *Spring) To(target float64) wait.Instruction {
	s.check("To")
	if !isFinite(target) {
		panic(fmt.Sprintf("tween.Spring.To: target is %v: check the arithmetic that gave it", target))
	}
	return instruction(&springTo{spring: s, target: target}, 0)
}

// Follow has the spring chase a target that moves, and never ends. It reads the target as it begins, and then in the
// last stage of each tick, after everything that could move it. It takes it to have moved straight in between.
func (s *Spring) Follow(target func() float64) wait.Instruction {
	s.check("Follow")
	if target == nil {
		panic("tween.Spring.Follow: target is nil: pass the function that gives it")
	}
	return instruction(&springFollow{s, target}, 0)
}

func (s *Spring) check(call string) {
	switch {
	case s == nil:
		panic("tween.Spring." + call + ": the spring is nil: make one with &tween.Spring{}")
	case s.Period < 0 || !(s.Bounce > -1 && s.Bounce < 1) || !isFinite(s.Value) || !isFinite(s.Velocity):
		panic(fmt.Sprintf("tween.Spring.%s: Period is %v, Bounce %v, Value %v and Velocity %v: "+
			"set a Period of 0 or more, a Bounce between -1 and 1, and finite numbers", call, s.Period, s.Bounce, s.Value, s.Velocity))
	}
}

// An oscillator is a spring at one instant, measured from where it would rest.
type oscillator struct{ x, v, omega, zeta float64 }

func (s *Spring) oscillator(x, v float64) oscillator {
	zeta := 1 - s.Bounce
	if s.Bounce < 0 {
		zeta = 1 / (1 + s.Bounce)
	}
	return oscillator{x, v, 2 * math.Pi / s.Period.Seconds(), zeta}
}

// after returns x and v, t seconds later.
func (o oscillator) after(t float64) (x, v float64) {
	decay := float64(o.zeta * o.omega)
	cos, sin, slowest := 1.0, t, decay // the limits at critical damping
	switch root := math.Sqrt(math.Abs(1 - float64(o.zeta*o.zeta))); {
	case o.zeta < 1:
		sin, cos = math.Sincos(o.omega * root * t)
		sin /= o.omega * root
	case o.zeta > 1: // cosh and sinh, with their growth moved into the fade, since alone they would overflow
		faded := math.Expm1(-2 * o.omega * root * t)
		cos, sin, slowest = 1+faded/2, -faded/(2*o.omega*root), o.omega/(o.zeta+root)
	}
	fade := math.Exp(-slowest * t)
	x = float64(o.x*cos) + float64((o.v+float64(decay*o.x))*sin)
	v = float64(o.v*cos) - float64((float64(o.omega*o.omega*o.x)+float64(decay*o.v))*sin)
	return float64(fade * x), float64(fade * v)
}

// settlingTime finds the deadline by halving, which works since damping never lets the amplitude grow.
func (o oscillator) settlingTime() int64 {
	amplitude := math.Hypot(o.x, o.v/o.omega)
	if amplitude == 0 {
		return 0
	}
	o.x, o.v = o.x/amplitude, o.v/amplitude
	settled := func(ns int64) bool {
		x, v := o.after(float64(ns) / 1e9)
		return hypot(x, v/o.omega) <= 1e-3
	}
	early, late := int64(0), int64(time.Second)
	for !settled(late) && late < instr.Never/2 {
		early, late = late, 2*late
	}
	for late-early > 1 {
		if middle := early + (late-early)/2; settled(middle) {
			late = middle
		} else {
			early = middle
		}
	}
	return late
}

// The run of a springTo holds, in A, the number of its play.
type springTo struct {
	motion
	spring *Spring
	target float64
}

func (t *springTo) Describe(int64) string { return describe("Spring.To", nil, t.target) }

func (t *springTo) Begin(int64) (instr.Run, int64) {
	s := t.spring
	s.check("To")
	s.plays++
	if s.Period == 0 {
		return instr.Run{A: s.plays}, 0
	}
	s.play = s.oscillator(s.Value-t.target, s.Velocity)
	return instr.Run{A: s.plays}, s.play.settlingTime()
}

func (t *springTo) Move(run *instr.Run, elapsed, _ int64) {
	if s := t.spring; run.A == s.plays {
		x, v := s.play.after(float64(elapsed) / 1e9)
		s.Value, s.Velocity = t.target+x, v
	}
}

func (t *springTo) End(run instr.Run) {
	if s := t.spring; run.A == s.plays {
		s.Value, s.Velocity = t.target, 0
	}
}

type springFollow struct {
	spring *Spring
	target func() float64
}

func (*springFollow) Kind() instr.Kind { return instr.KindLazy }

func (f *springFollow) Describe(int64) string {
	return describe("Spring.Follow", nil, instr.FuncName(f.target))
}

func (f *springFollow) Build(int64) instr.Instruction {
	f.spring.plays++
	return instr.New(&following{springFollow: f, play: f.spring.plays}, 0)
}

// A following is one run of a Follow.
type following struct {
	*springFollow
	play    uint64
	was     float64       // the target, when it was last read
	elapsed time.Duration // since then
}

func (*following) Kind() instr.Kind { return instr.KindProgram }
func (*following) Release()         {}

func (f *following) Next() (instr.Instruction, bool) {
	s := f.spring
	if f.play != s.plays {
		return instr.Instruction(wait.Forever()), true
	}
	s.check("Follow")
	target := f.target()
	switch {
	case !isFinite(target):
		panic(fmt.Sprintf("tween.Spring.Follow: the target is %v: check the arithmetic that gave it", target))
	case s.Period == 0:
		s.Value, s.Velocity = target, 0
	case f.elapsed > 0:
		// Behind a target of steady speed, a spring would rest at a steady lag. It swings about that.
		speed := (target - f.was) / f.elapsed.Seconds()
		o := s.oscillator(0, s.Velocity-speed)
		lag := 2 * o.zeta * speed / o.omega
		o.x = s.Value - (f.was - lag)
		x, v := o.after(f.elapsed.Seconds())
		s.Value, s.Velocity = target-lag+x, speed+v
	}
	f.was = target
	return instr.New(instr.EndOfTick{Elapsed: &f.elapsed}, 0), true
}
