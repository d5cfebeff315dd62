package instr

import (
	"fmt"
	"math"
	"time"
)

// A Motion is a timer that also acts in each tick in which its clock moves: an Over or a tween. Its kind is KindMotion.
type Motion interface {
	Op
	// Begin returns the state of a new run, and its length. If that is above 0, it has made the first write.
	Begin(n int64) (run Run, length int64)
	// Move may be given an elapsed time as long as length, and must still stop short of the end.
	// If it calls the user's code, it must not change run afterwards: the scheduler may have moved it.
	Move(run *Run, elapsed, length int64)
	// End is called at the deadline.
	End(run Run)
}

// A Transient is a Motion that takes back what it wrote if it is cut short. Undo must not call the user's code.
type Transient interface{ Undo(run Run) }

// A Run is the state of one run of a Motion, such as the bits of its start value.
// The scheduler keeps it, so a tween is immutable and begins with no allocation.
type Run struct {
	A, B uint64

	// Float is set by Glide. The scheduler then moves it without a call to Move or End.
	Float *float64
	Ease  func(float64) float64
	// EaseID tells the library's own eases apart. It is 0 for any other, which may have side effects, so no call of it is left out.
	EaseID uint8
}

// Glide returns the run of the commonest tween, which moves *p between values whose difference is finite.
func Glide(p *float64, from, to float64, ease func(float64) float64, easeID uint8) Run {
	return Run{A: math.Float64bits(from), B: math.Float64bits(to), Float: p, Ease: ease, EaseID: easeID}
}

// Ends returns the start and the target of a glide.
func (r *Run) Ends() (from, to float64) {
	return math.Float64frombits(r.A), math.Float64frombits(r.B)
}

// At returns the value of a glide, given its eased progress.
func (r *Run) At(eased float64) float64 {
	from, to := r.Ends()
	return from + float64((to-from)*eased)
}

// Progress returns elapsed ÷ length. It stays below 1, which only the deadline gives, even if the division rounds to 1.
func Progress(elapsed, length int64) float64 {
	const almostOne = 1 - 0x1p-53
	if p := float64(elapsed) / float64(length); p < almostOne {
		return p
	}
	return almostOne
}

// Over is the user's own Motion.
type Over func(progress float64)

func (Over) Kind() Kind                           { return KindMotion }
func (Over) Describe(n int64) string              { return fmt.Sprintf("Over(%v)", time.Duration(n)) }
func (f Over) Move(_ *Run, elapsed, length int64) { f(Progress(elapsed, length)) }
func (f Over) End(Run)                            { f(1) }

func (f Over) Begin(n int64) (Run, int64) {
	if n > 0 {
		f(0)
	}
	return Run{}, n
}
