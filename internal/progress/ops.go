package progress

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Run plays its step against the script that Open returns.
type Run struct {
	instr.Around
	Open func() *Script
}

func (*Run) Kind() instr.Kind      { return instr.KindSavedRun }
func (*Run) Describe(int64) string { return "save.Run(" }

// Step is a step that is left out once it has ended.
type Step struct {
	instr.Around
	Name  string
	Value Value // or nil
}

// A Value is the variable that a step restores.
type Value interface {
	Encode() ([]byte, error)
	Decode(data []byte) error
}

func (*Step) Kind() instr.Kind   { return instr.KindSavedStep }
func (s *Step) StepName() string { return s.Name }

func (s *Step) Describe(int64) string {
	if s.Value != nil {
		return fmt.Sprintf("save.Value(%q, ", s.Name)
	}
	return fmt.Sprintf("save.Step(%q, ", s.Name)
}

// Timer is the wait inside a save.Timer.
type Timer struct{}

func (Timer) Kind() instr.Kind        { return instr.KindSavedTimer }
func (Timer) Describe(n int64) string { return fmt.Sprintf("save.Timer(%v)", time.Duration(n)) }
