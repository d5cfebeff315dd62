package chapter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/coframe/coframe/internal/tapefile"
)

// ToTheEnd is the frame for a Scan of the whole tape.
const ToTheEnd = math.MaxInt64

// Contents are what a Scan has found on a chapter's tape.
type Contents struct {
	// Checkpoint is the JSON that the chapter began from, or "" in a new game.
	Checkpoint string
	// Whole is the length in bytes of the part that play can go on from, without its last newline. It is 0 if
	// the opening is not whole. That part ends with a tick or a hash. Inputs after it are left out, since
	// a killed game may have applied one input and not another that it had called.
	Whole int64
	// Frames counts the ticks in that part, and FramesBegun also one that the tape ends inside.
	Frames, FramesBegun int64
	// EndsInside is true if the tape ends inside a tick or an input, as that of a crash does.
	EndsInside bool
	// Damage is why the rest cannot be read. A tape that is only cut short has none.
	Damage error
}

// Opened reports whether the opening is whole, so that the game can be set up.
func (c Contents) Opened() bool { return c.Whole > 0 }

// Err returns the damage, or else an error if the opening is not whole.
func (c Contents) Err() error {
	if c.Damage == nil && !c.Opened() {
		return errors.New("it is no saved session, or is cut short: pass all that Save returned, or a tape that a session wrote")
	}
	return c.Damage
}

// Scan reads a tape up to the end of the given frame. Frame 0 ends with the opening.
func Scan(r io.Reader, frame int64) (c Contents) {
	file, err := tapefile.NewReader(r)
	if err != nil {
		if !file.EndsInHeader {
			c.Damage = err
		}
		if c.Damage != nil && file.Build == "" {
			c.Damage = fmt.Errorf("%w: a saved session is what Save returns, or a .tape file, and not save.json", err)
		}
		return c
	}
	if c.Checkpoint, c.Damage = scanCheckpoint(file); c.Damage != nil {
		return c
	}
	inHash := false
	for l := file.Next(); l != nil; l = file.Next() {
		switch {
		case l.Kind == tapefile.Tick:
			c.FramesBegun++
		case l.Kind == tapefile.Input:
			inHash = l.Name == hashInput
		case l.Kind == tapefile.End && !file.InTick && (inHash || c.FramesBegun > c.Frames):
			c.Whole, c.Frames, inHash = file.Offset, c.FramesBegun, false
			if c.Frames == frame {
				return c
			}
		}
	}
	c.EndsInside, c.Damage = c.Opened() && (file.InTick || file.InInput), file.Damage
	return c
}

// scanCheckpoint reads the first values of the opening. Where the tape ends among them, it returns no error.
func scanCheckpoint(file *tapefile.Reader) (string, error) {
	var itsFormat int
	if !scanValue(file, formatValue, &itsFormat) {
		return "", file.Damage
	}
	if itsFormat != format {
		return "", tapefile.Errorf("its session format is %d, and this build reads format %d: open it with a later release", itsFormat, format)
	}
	var text strings.Builder
	for n, more := 1, true; more; n++ {
		var p part
		if !scanValue(file, partName(checkpointValue, n), &p) {
			return "", file.Damage
		}
		text.WriteString(p.Text)
		more = p.More
	}
	if text.Len() > 0 && !json.Valid([]byte(text.String())) {
		return "", errors.New("the checkpoint on the tape is damaged")
	}
	return text.String(), nil
}

// scanValue reads the next line, which must be the named value.
func scanValue[T any](file *tapefile.Reader, name string, into *T) bool {
	l := file.Next()
	if l != nil && (l.Kind != tapefile.Value || l.Name != name || json.Unmarshal(l.Is, into) != nil) {
		file.FailAt(l.Place, errors.New("this tape is not a session's: play it with tape.Play"))
		return false
	}
	return l != nil
}
