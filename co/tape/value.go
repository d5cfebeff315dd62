package tape

import (
	"encoding/json"
	"fmt"
)

// Value returns what the game reads from outside: a seed, the date, a saved game, the position of the mouse.
// A recording calls live, and writes the result down if it differs from the last of that name. A replay returns
// what was recorded, and does not call live. Between steps, it first applies the inputs that were recorded before it.
//
// A recorded change that the replay does not read is a divergence, so a host that reads a value between ticks also
// reads it between steps. In a session, only begin, a task, an input, a cue or OnError may call Value: elsewhere it panics.
// Where a replay has diverged, a value that the tape lacks repeats its last. Past the end of the tape it is live.
//
// The value goes through JSON in live play too. Value panics if T holds data that JSON drops, such as
// an unexported field, or if the value has no JSON, as a NaN has none. With a nil tape it returns live().
func Value[T any](t *Tape, name string, live func() T) T {
	if live == nil {
		panic(fmt.Sprintf("tape.Value(%.60q): live is nil: pass the function that reads the value", name))
	}
	if t.isNone() || t.readLive {
		return live()
	}
	t.hub.MustBeRepeatable("tape.Value")
	name = asStored(name)
	mustCarry[T](t, "Value", name)
	var v T
	if t.Playing() {
		if recorded, isLive := t.player.value(name); !isLive {
			if err := json.Unmarshal(recorded, &v); err != nil {
				t.player.diverge("the Value %.60q does not fit: %v", name, err)
			}
			return v
		}
	}
	text := mustMarshal("Value", name, readLive(t, live))
	if err := json.Unmarshal(text, &v); err != nil {
		panic(fmt.Sprintf("tape.Value(%.60q): %v: pass a type that reads its own JSON back", name, err))
	}
	if !t.Playing() {
		t.recorder.value(name, text)
	}
	return v
}

func readLive[T any](t *Tape, live func() T) *T {
	t.readLive = true
	defer func() { t.readLive = false }()
	v := live()
	return &v
}

// Check writes v to a tape that is recording, and compares it with what was written on one that is playing.
// A tape sees which tasks wait and end, but none of the game's state, so a wrong number may go unseen for thousands
// of frames. One Check for each command or turn finds it soon, and the [ErrDiverged] then gives both values.
// Called between two Steps, it first applies the inputs that were recorded before it. Go has copied v by then, so there pass a pointer.
//
// It takes any value, with unexported fields too, and never panics. Its cost follows the number of objects that v leads to.
// With a nil tape it does nothing. Nor does it in a session, where the host calls it between ticks.
func Check[T any](t *Tape, name string, v T) {
	switch {
	case t.isNone() || t.readLive || t.port.Closing() || !t.port.Repeatable():
	case t.Playing():
		name = asStored(name)
		t.player.catchUpToCheck(name) // first, since v may point to what those inputs change
		t.player.check(name, snapshotOf(t, &v))
	case t.recorder.writing():
		t.recorder.check(asStored(name), snapshotOf(t, &v))
	}
}
