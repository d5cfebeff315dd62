package tape

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Input returns the function through which the host makes one sort of call that changes the game. Each such call must
// go through one. The function is for the scheduler's owner: another goroutine posts a call of it.
//
// It writes its argument to the tape, and calls apply with it, always between ticks: at once or, if it is called from a
// post, a task or another input, as the outermost call ends, which is usually the tick. A panic in apply is reported as
// a failure with no task. Once Close has begun, inputs are applied and not recorded. On a played tape the function does
// nothing, and apply is called with what was recorded. A later Input of the same name replaces the earlier.
//
// The argument goes through JSON in live play too, so apply is given a copy, and the same one as in a replay.
// Input panics if T holds data that JSON drops, such as an unexported field. With a nil tape it returns apply.
func Input[T any](t *Tape, name string, apply func(T)) func(T) {
	if apply == nil {
		panic(fmt.Sprintf("tape.Input(%q): apply is nil: pass the function that changes the game", name))
	}
	if t.isNone() {
		return apply
	}
	name = asStored(name)
	mustCarry[T](t, "Input", name)
	t.inputs[name] = func(argument []byte) error {
		var v T
		if err := json.Unmarshal(argument, &v); err != nil {
			return err
		}
		apply(v)
		return nil
	}
	if t.Playing() {
		return func(T) { t.player.inputCalled() }
	}
	return func(v T) { t.recorder.submit(name, mustMarshal("Input", name, &v)) }
}

// apply calls an input's function. It returns an error if there is none of that name, or the argument does not fit.
func (t *Tape) apply(name string, argument []byte) (err error) {
	input := t.inputs[name]
	if input == nil {
		return errors.New("no tape.Input has that name")
	}
	t.port.Apply(name, argument, func() { err = input(argument) })
	return err
}
