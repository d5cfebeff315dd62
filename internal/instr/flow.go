package instr

import (
	"fmt"
	"iter"
	"time"
)

// Nothing is over at once.
type Nothing struct{}

func (Nothing) Describe(int64) string { return "Sequence()" }

// For runs a nested coroutine.
type For[I Public] iter.Seq[I]

func (f For[I]) Describe(int64) string { return "For(" + FuncName(f) + ")" }

// Stepper mirrors wait.Machine.
type Stepper[I Public] interface{ Next() (I, bool) }

// Machine runs a hand-written state machine.
type Machine[I Public] struct{ Stepper Stepper[I] }

func (m Machine[I]) Describe(int64) string { return fmt.Sprintf("ForMachine(%T)", m.Stepper) }

// Do calls the function.
type Do func()

func (f Do) Describe(int64) string { return "Do(" + FuncName(f) + ")" }

// Lazy runs what the function returns.
type Lazy[I Public] func() I

func (f Lazy[I]) Describe(int64) string { return "Lazy(" + FuncName(f) + ")" }

// Sequence runs its steps in turn.
type Sequence struct{ Steps []Instruction }

func (s *Sequence) Describe(int64) string {
	return "Sequence(" + Count(len(s.Steps), "step", "steps") + ")"
}

// Repeat runs its step n times, or with no end.
type Repeat struct {
	Step    Instruction
	Endless bool
}

func (r *Repeat) Describe(n int64) string {
	if r.Endless {
		return fmt.Sprintf("Loop(%v)", r.Step)
	}
	return fmt.Sprintf("Repeat(%d, %v)", n, r.Step)
}

// Unscaled runs its step on a clock that ignores time scale.
type Unscaled struct{ Step Instruction }

func (u *Unscaled) Describe(int64) string { return fmt.Sprintf("Unscaled(%v)", u.Step) }

// Fail raises an error.
type Fail struct{ Err error }

func (f Fail) Describe(int64) string { return fmt.Sprintf("Fail(%v)", f.Err) }

// Try runs its step and catches what that raises.
type Try struct {
	Err  *error
	Step Instruction
}

func (t *Try) Describe(int64) string { return fmt.Sprintf("Try(%v)", t.Step) }

// A ForkKind says when a Fork is over. It is the name of the function that made it.
type ForkKind string

// A Fork is over:
const (
	All     ForkKind = "All"     // when every branch is
	Race    ForkKind = "Race"    // when one is
	Select  ForkKind = "Select"  // the same
	Timeout ForkKind = "Timeout" // when its one branch is, or after n
)

// Fork runs branches side by side.
type Fork struct {
	Kind     ForkKind
	Branches []Instruction
	Winner   *int
	TimedOut *bool
}

func (f *Fork) Describe(n int64) string {
	if f.Kind == Timeout {
		return fmt.Sprintf("Timeout(%v, %v)", time.Duration(n), f.Branches[0])
	}
	return fmt.Sprintf("%s(%s)", f.Kind, Count(len(f.Branches), "branch", "branches"))
}

// Count prints n with the noun that agrees with it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
