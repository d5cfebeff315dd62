package progress

import (
	"fmt"
	"strconv"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Run plays its step, and keeps the script that Open returns up to date.
type Run struct {
	instr.Around
	Open func() *Script
}

func (*Run) Kind() instr.Kind      { return instr.KindSavedRun }
func (*Run) Describe(int64) string { return "save.Run(" }

// A Call is the function of package save that made a Step.
type Call uint8

// The calls. A save.Timer is a save.Step of a Timer.
const (
	CallStep Call = iota
	CallValue
	CallIf
	CallWhile
	CallClip
)

func (c Call) String() string {
	return [...]string{"save.Step", "save.Value", "save.If", "save.While", "save.Clip"}[c]
}

// Step is a step that is left out once it has ended.
// While the step runs, its level's number says which of the steps of that name it is, from 1.
type Step struct {
	instr.Around
	Call  Call
	Name  string
	Value Value       // the variable of a save.Value
	Cond  func() bool // the condition of an If or a While
	Turn  int64       // the number of a turn of a While, from 1; 0 for any other step
}

// A Value is the variable that a step restores.
type Value interface {
	Encode() ([]byte, error)
	Decode(data []byte) error
}

func (*Step) Kind() instr.Kind        { return instr.KindSavedStep }
func (s *Step) Describe(int64) string { return fmt.Sprintf("%v(%q, ", s.Call, s.StepName()) }

func (s *Step) StepName() string {
	if s.Turn > 0 {
		return s.Name + " " + strconv.FormatInt(s.Turn, 10)
	}
	return s.Name
}

// Turns is the loop inside a While.
type Turns struct{ While *Step }

func (Turns) Kind() instr.Kind        { return instr.KindSavedTurns }
func (t Turns) Describe(int64) string { return instr.New(t.While, 0).String() }

// turnName is the name under which saves have the turns of a While.
const turnName = "turn"

// Turn returns the step for the nth turn.
func (t Turns) Turn(n int64) *Step { return &Step{Around: t.While.Around, Name: turnName, Turn: n} }

// Timer is the wait inside a save.Timer.
type Timer struct{}

func (Timer) Kind() instr.Kind        { return instr.KindSavedTimer }
func (Timer) Describe(n int64) string { return fmt.Sprintf("save.Timer(%v)", time.Duration(n)) }

// Delay is the timer that a Stagger puts before a branch. Inside a Run it keeps its time across a load.
type Delay struct{}

func (Delay) Kind() instr.Kind        { return instr.KindSavedTimer }
func (Delay) Describe(n int64) string { return fmt.Sprintf("Duration(%v)", time.Duration(n)) }
