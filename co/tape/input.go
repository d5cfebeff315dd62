package tape

import (
	"encoding/json"
	"errors"
	"fmt"
)

// An input is what one call of Input has left on a tape.
type input struct {
	// apply returns an error if the argument, which is JSON, does not fit.
	apply func(argument []byte) error
}

// Input returns the function through which the host makes one sort of call that changes the game. Each such call must
// go through one. The function is for the scheduler's owner: another goroutine posts a call of it.
//
// It writes its argument to the tape, and calls apply with it, always between ticks: at once or, if it is called from a
// post, a task or another input, as the outermost call ends, which is usually the tick. A panic in apply is reported as
// a failure with no task. Once Close has begun, inputs are applied and not recorded. On a played tape the function does
// nothing, and apply is called with what was recorded. An input that the game's set-up calls is replayed at that call.
//
// A later Input of the same name replaces the earlier, whose function then panics. So make one input for all players,
// with the player in its argument. In a session, the function of an earlier chapter calls the current input of its name.
//
// The argument goes through JSON in live play too, so apply is given a copy, and the same one as in a replay.
// Input panics if T holds data that JSON drops, such as an unexported field. With a nil tape it returns apply.
func Input[T any](t *Tape, name string, apply func(T)) func(T) {
	if apply == nil {
		panic(fmt.Sprintf("tape.Input(%.60q): apply is nil: pass the function that changes the game", name))
	}
	if t.isNone() {
		return apply
	}
	name = asStored(name)
	mustCarry[T](t, "Input", name)
	this := &input{func(argument []byte) error {
		var v T
		if err := json.Unmarshal(argument, &v); err != nil {
			return err
		}
		apply(v)
		return nil
	}}
	t.inputs[name] = this
	return func(v T) {
		argument := mustMarshal("Input", name, &v)
		if next := t.successor(); next != nil {
			next.CallInput(name, argument)
			return
		}
		if t.inputs[name] != this {
			panic(fmt.Sprintf("tape.Input(%.60q): a later Input of that name has replaced this one: "+
				"make one input, and say in its argument whom it is for", name))
		}
		t.callInput(name, argument)
	}
}

func (t *Tape) callInput(name string, argument []byte) {
	switch {
	case t.Playing():
		t.player.inputCalled(name)
	case t.inputs[name] == nil && t.port.Closing(): // the session has no game, and its Tick says why
	case t.inputs[name] == nil:
		panic(fmt.Sprintf("tape.Input(%.60q): its chapter is over, and the current one has no input of that name: "+
			"make the input in every chapter, or take it from the current game", name))
	default:
		t.recorder.submit(name, argument)
	}
}

// apply calls an input's function. It returns an error if there is none of that name, or the argument does not fit.
func (t *Tape) apply(name string, argument []byte) (err error) {
	in := t.inputs[name]
	if in == nil {
		return errors.New("no tape.Input has that name")
	}
	t.port.Apply(name, argument, func() { err = in.apply(argument) })
	return err
}
