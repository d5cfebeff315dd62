package instr

import (
	"fmt"
	"iter"
)

// For runs a nested coroutine.
type For[I Public] iter.Seq[I]

func (For[I]) Kind() Kind { return KindFor }

func (f For[I]) Describe(int64) string {
	if InScript(fullName(f)) {
		return "Call(" + SeqName(f) + ")"
	}
	return "For(" + SeqName(f) + ")"
}

// Stepper mirrors wait.Machine.
type Stepper[I Public] interface{ Next() (I, bool) }

// Machine runs a hand-written state machine.
type Machine[I Public] struct{ Stepper Stepper[I] }

func (Machine[I]) Kind() Kind              { return KindMachine }
func (m Machine[I]) Describe(int64) string { return fmt.Sprintf("ForMachine(%T)", m.Stepper) }

// A Program is a state machine of the library's own, which the user sees as one wait.
// It is the state of one run, so a Builder makes it. Its kind is KindProgram.
type Program interface {
	Op
	Next() (Instruction, bool)
	// Release is called when the run is over, however it ended.
	Release()
}

// Do calls the function.
type Do func()

func (Do) Kind() Kind              { return KindDo }
func (f Do) Describe(int64) string { return "Do(" + FuncName(f) + ")" }

// A Builder makes the instruction to run, each time it begins. Its kind is KindLazy.
type Builder interface {
	Op
	Build(n int64) Instruction
}

// Lazy is the user's own Builder.
type Lazy[I Public] func() I

func (Lazy[I]) Kind() Kind                { return KindLazy }
func (f Lazy[I]) Build(int64) Instruction { return Instruction(f()) }
func (f Lazy[I]) Describe(int64) string   { return "Lazy(" + FuncName(f) + ")" }

// Sequence runs the last n of its steps, in order.
type Sequence struct{ Steps []Instruction }

func (*Sequence) Kind() Kind { return KindSequence }

func (s *Sequence) Describe(int64) string {
	return "Sequence(" + Count(len(s.Steps), "step", "steps") + ")"
}

// Around is the part that every Wrapper has.
type Around struct{ Step Instruction }

func (a *Around) Inner() Instruction { return a.Step }

// Repeat runs its step n times, or with no end.
type Repeat struct {
	Around
	Endless bool
}

func (*Repeat) Kind() Kind { return KindRepeat }

func (r *Repeat) Describe(n int64) string {
	if r.Endless {
		return "Loop("
	}
	return fmt.Sprintf("Repeat(%d, ", n)
}

// Unscaled runs its step on a clock that ignores time scale.
type Unscaled struct{ Around }

func (*Unscaled) Kind() Kind            { return KindUnscaled }
func (*Unscaled) Describe(int64) string { return "Unscaled(" }

// Named gives its step a name.
type Named struct {
	Around
	Name string
}

func (*Named) Kind() Kind              { return KindNamed }
func (w *Named) StepName() string      { return w.Name }
func (w *Named) Describe(int64) string { return fmt.Sprintf("Named(%q, ", w.Name) }

// A NamedStep is a level whose name appears in dumps, failures and timelines.
type NamedStep interface{ StepName() string }

// UnlessSkipped runs its step, but not in a skip.
type UnlessSkipped struct{ Around }

func (*UnlessSkipped) Kind() Kind            { return KindUnlessSkipped }
func (*UnlessSkipped) Describe(int64) string { return "UnlessSkipped(" }

// Fail raises an error.
type Fail struct{ Err error }

func (Fail) Kind() Kind              { return KindFail }
func (f Fail) Describe(int64) string { return fmt.Sprintf("Fail(%v)", f.Err) }

// Try runs its step and catches what that raises.
type Try struct {
	Around
	Err *error
}

func (*Try) Kind() Kind            { return KindTry }
func (*Try) Describe(int64) string { return "Try(" }
