package save

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/coframe/coframe/internal/progress"
)

// A Progress is how far a script has got. The zero value is a script that has not begun.
// It is saved and loaded as JSON, on its own or as a field, by the scheduler's owner.
//
// Copies of a Progress that is not running are independent, so a prefab may hold one. A copy that is made while a
// [Run] is under way follows that Run until it ends or is stopped.
type Progress struct {
	// script is nil if nothing has begun. Copies share it, so only the Run that made it may change it.
	script *progress.Script
}

// own returns the script for a new Run to change, which no copy of p shares. If a Run is under way, it returns that Run's.
func (p *Progress) own() *progress.Script {
	switch {
	case p.script == nil:
		p.script = new(progress.Script)
	case p.script.Busy == nil:
		p.script = p.script.Clone()
	}
	return p.script
}

// MarshalJSON writes the progress, in format 1. It is an error while the script's own code is running or has woken
// the caller, since the script is then between two states. To save from there, Post the function that does it.
func (p Progress) MarshalJSON() ([]byte, error) {
	script := cmp.Or(p.script, new(progress.Script))
	if script.Busy != nil && script.Busy() {
		return nil, errors.New("save.Progress.MarshalJSON: the script's own code is running: Post the function that saves")
	}
	data, err := write(script)
	if err != nil {
		return nil, fmt.Errorf("save.Progress.MarshalJSON: %w", err)
	}
	return data, nil
}

// UnmarshalJSON replaces the progress. It changes nothing, and returns an error, if the data
// is damaged or of a later format, or while a [Run] of p is under way. As usual, null changes nothing.
func (p *Progress) UnmarshalJSON(data []byte) error {
	if p.script != nil && p.script.Busy != nil {
		return errors.New("save.Progress.UnmarshalJSON: its script is being run: stop that task first")
	}
	if string(bytes.TrimSpace(data)) == "null" {
		return nil
	}
	script, err := load(data)
	if err != nil {
		return fmt.Errorf("save.Progress.UnmarshalJSON: %w", err)
	}
	p.script = script
	return nil
}
