package wait

import (
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Duration waits for d of the task's time. With d of 0 or less it does not wait.
//
// The task goes on in the tick that reaches the deadline, with its clock standing at the
// deadline itself. The next wait counts from there, so time never drifts, at any frame rate.
func Duration(d time.Duration) Instruction { return instruction(instr.Timer{}, int64(d)) }

// Seconds is [Duration] in seconds, rounded down to a nanosecond. It allows for a float that is a hair short of what
// was meant: 0.3 is exactly 300 ms, and 1.0/60 takes one tick at 60 a second.
// A time too long for a Duration is [Forever]. A NaN panics.
func Seconds(s float64) Instruction {
	switch {
	case math.IsNaN(s):
		panic("wait.Seconds: s is NaN: check the arithmetic that gave it")
	case s <= 0:
		return Duration(0)
	case s >= float64(instr.Never)/1e9:
		return Forever()
	}
	whole, fraction := math.Modf(s)
	ns := float64(fraction * 1e9) // the conversion keeps this from being fused with the subtraction below
	floatError := max(1e-4, s*1e9*0x1p-51)
	if above := math.Ceil(ns); above-ns <= min(floatError, 0.5) {
		ns = above
	}
	return Duration(time.Duration(whole)*time.Second + time.Duration(ns))
}

// Forever waits until the task is stopped or loses a race. It costs nothing per tick.
func Forever() Instruction { return Duration(instr.Never) }

// Over waits as [Duration] does, and reports its progress from 0 to 1. It calls f(0) when it begins, f(p) with
// the frame waits of each tick in which its clock has moved, and f(1) exactly once, at the deadline.
// With d of 0 or less it calls only f(1). If it is stopped, f is not called again.
func Over(d time.Duration, f func(progress float64)) Instruction {
	if f == nil {
		panicNil("Over", "f")
	}
	return instruction(instr.Over(f), int64(d))
}

// Unscaled runs all of step, with what it nests, as if every time scale were 1. A pause still holds it.
// Tasks that step starts are not part of it.
func Unscaled(step Instruction) Instruction {
	return instruction(&instr.Unscaled{Around: around(step)}, 0)
}
