package save

import (
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
	"github.com/coframe/coframe/wait"
)

// Run plays script from where p says that it had got to, and keeps p up to date.
//
// A Run that had ended is over at once. One that was stopped or failed goes on in the next Run.
// A second Run of one Progress at the same time fails its task.
func Run(p *Progress, script wait.Instruction) wait.Instruction {
	if p == nil {
		panic("save.Run: p is nil: pass the address of the Progress that you save")
	}
	return wait.Instruction(instr.New(&progress.Run{Around: around(script), Open: p.open}, 0))
}

// Step runs step, unless it had ended before the save. A step that was stopped or failed has not ended,
// but a step of a wait.Do has once its function returns. Outside any [Run] it simply runs step.
//
// A wait.Timeout in it that follows no plain wait goes on, after a load, with the time that it had left.
func Step(name string, step wait.Instruction) wait.Instruction {
	return newStep("Step", name, nil, step)
}

// Value is a [Step] that stores *v when it ends, and restores *v whole when it is left out.
// It does so through encoding/json, so what that leaves out, such as an unexported field, comes back as zero.
func Value[T any](name string, v *T, step wait.Instruction) wait.Instruction {
	if v == nil {
		panic("save.Value: v is nil: pass the address of the value to keep")
	}
	return newStep("Value", name, variable[T]{v}, step)
}

// Timer is a [Step] that waits for d, and after a load for the time that it had left, rounded down.
func Timer(name string, d time.Duration) wait.Instruction {
	return newStep("Timer", name, nil, wait.Instruction(instr.New(progress.Timer{}, int64(d))))
}

func newStep(call, name string, v progress.Value, step wait.Instruction) wait.Instruction {
	if !utf8.ValidString(name) {
		panic(fmt.Sprintf("save.%s: the name %q is not UTF-8, so JSON would change it: pass text", call, name))
	}
	return wait.Instruction(instr.New(&progress.Step{Around: around(step), Name: name, Value: v}, 0))
}

func around(step wait.Instruction) instr.Around { return instr.Around{Step: instr.Instruction(step)} }

type variable[T any] struct{ p *T }

// Encode also reads the value back, so that one which could never load, such as an error, fails in its first play.
func (v variable[T]) Encode() ([]byte, error) {
	data, err := json.Marshal(v.p)
	if err != nil {
		return nil, err
	}
	return data, json.Unmarshal(data, new(T))
}

func (v variable[T]) Decode(data []byte) error {
	var fresh T // since Unmarshal would merge into a map or a struct
	if err := json.Unmarshal(data, &fresh); err != nil {
		return err
	}
	*v.p = fresh
	return nil
}
