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
// A new To or Follow takes over: an earlier one writes nothing more, but still ends when it would have. The earlier one
// is first brought to that very instant, and so is a To that is stopped, so you may send a spring somewhere new in every
// frame, from anywhere. If you have changed Value or Velocity since the last frame, that field stands.
// If a tween or a clip takes Value from a moving spring, its Velocity becomes 0.
//
// A Spring must not be copied while it moves.
type Spring struct {
	// Value is where it is, and Velocity its speed in units a second.
	Value, Velocity float64
	// Period is how long one swing would take with no damping, and about how long it takes to arrive with a Bounce
	// near 0. With 0 it jumps.
	Period time.Duration
	// Bounce is between −1 and 1. At 0 it arrives soonest with no overshoot. Above that it swings, with a damping
	// ratio of 1 − Bounce. Below that it creeps, with a ratio of 1 ÷ (1 + Bounce).
	Bounce float64

	plays uint64 // the latest is the one that writes
	swing swing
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
// One that is taken over, or loses to a timer, goes the rest of its time toward the target that it last read.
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

// A swing is the motion of a spring's latest play, from its latest frame if that is a Follow.
type swing struct {
	oscillator
	rest   float64
	length time.Duration // after which it is at rest

	runner instr.Runner  // nil unless the play is running
	began  time.Duration // on the runner's clock
	spring *Spring       // so that a copy can tell that it is not the one that moves

	value, velocity float64 // as last written, to tell what the user has written since
}

func (w *swing) after(elapsed time.Duration) (value, velocity float64) {
	if elapsed >= w.length {
		return w.rest, 0
	}
	x, v := w.oscillator.after(float64(elapsed) / 1e9)
	return w.rest + x, v
}

// swingTo begins a swing from where the spring is. Its Period must not be 0.
func (s *Spring) swingTo(rest float64) {
	s.swing = swing{
		oscillator: s.oscillator(s.Value-rest, s.Velocity), rest: rest, length: math.MaxInt64,
		spring: s, value: s.Value, velocity: s.Velocity,
	}
}

func (w *swing) runOn(r instr.Runner) { w.runner, w.began = r, r.Now() }

// catchUp brings the running play to this very instant, but for a field that the user has written since it did.
func (s *Spring) catchUp() {
	w := &s.swing
	if w.runner == nil || w.spring != s {
		return
	}
	elapsed := w.runner.Now() - w.began
	if elapsed <= 0 {
		return
	}
	value, velocity := w.after(elapsed)
	if s.Value == w.value {
		s.Value, w.value = value, value
	}
	if s.Velocity == w.velocity {
		s.Velocity, w.velocity = velocity, velocity
	}
}

// takeOver returns the number of a new play, which is now the one that writes.
func (s *Spring) takeOver() uint64 {
	s.catchUp()
	s.swing.runner = nil
	s.plays++
	return s.plays
}

// halt ends the latest play, whose Value has passed to a motion that is no spring.
func (s *Spring) halt() {
	s.plays++
	s.Velocity, s.swing.runner = 0, nil
}

// The run of a springTo holds, in A, the number of its play.
type springTo struct {
	tween
	spring *Spring
	target float64
}

func (t *springTo) Describe(int64) string { return describe("Spring.To", nil, t.target) }
func (t *springTo) RunOn(r instr.Runner)  { t.spring.swing.runOn(r) }

func (t *springTo) Begin(int64) (instr.Run, int64) {
	s := t.spring
	s.check("To")
	run := instr.Run{A: s.takeOver()}
	if s.Period == 0 {
		return run, 0
	}
	s.swingTo(t.target)
	s.swing.length = time.Duration(s.swing.settlingTime())
	return run, int64(s.swing.length)
}

// timeLeft returns how long a run would take from where the spring is.
func (t *springTo) timeLeft() int64 {
	s := t.spring
	s.check("To")
	if s.Period == 0 {
		return 0
	}
	return s.oscillator(s.Value-t.target, s.Velocity).settlingTime()
}

func (t *springTo) CatchUp(run instr.Run) {
	if run.A == t.spring.plays {
		t.spring.catchUp()
	}
}

func (t *springTo) Halt(run instr.Run) {
	if run.A == t.spring.plays {
		t.spring.halt()
	}
}

func (t *springTo) Move(run *instr.Run, elapsed, _ int64) {
	if s, w := t.spring, &t.spring.swing; run.A == s.plays {
		w.value, w.velocity = w.after(time.Duration(elapsed))
		s.Value, s.Velocity = w.value, w.velocity
	}
}

func (t *springTo) Stop(run instr.Run) {
	if s := t.spring; run.A == s.plays {
		s.catchUp()
		s.swing.runner = nil
	}
}

func (t *springTo) End(run instr.Run) {
	if s := t.spring; run.A == s.plays {
		s.Value, s.Velocity, s.swing.runner = t.target, 0, nil
	}
}
