// Package tapefile reads the file of a tape, which is JSON Lines. docs/tapes.md has the format.
//
// After the header, three sorts of line are boundaries:
//
//	[16666666]                     a tick begins, with this dt
//	{"input":"click","is":7}       an input begins
//	"5c01f3"                       the innermost of those ends, with this fingerprint
//
// The inputs that a tick defers lie inside it. The other lines are notes: a value, a check, a job or a budget.
// The notes between two boundaries are a segment, within which reads and budgets are counted from 0.
package tapefile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	// Format is the number in the header.
	Format = 1
	// LongestLine is in bytes, without the line's end.
	LongestLine = 16 << 20
)

var errTooLong = errors.New("it is over 16 MB long")

// A Reader gives the lines of a tape one at a time, and holds no earlier one.
type Reader struct {
	// Build describes the program that recorded the tape.
	Build string
	// Damage is why reading has stopped before the end, or nil.
	Damage error
	// EndsInHeader says that the damage is only that the file ends before its header does.
	EndsInHeader bool
	// Offset is where the text of the last line that was read ends in the file.
	Offset int64
	// InTick and InInput say what has begun, and not ended, in the lines that were read.
	InTick, InInput bool

	scanner *bufio.Scanner
	lines   int   // how many lines have been scanned
	scanned int64 // how many bytes those had, with their ends
	over    bool  // the end or damage has been reached
}

// NewReader reads the header. Its error is also the reader's Damage.
func NewReader(r io.Reader) (*Reader, error) {
	f := &Reader{scanner: bufio.NewScanner(r)}
	f.scanner.Buffer(nil, LongestLine+len("\r\n"))
	f.scanner.Split(f.splitLine)
	text := f.scan()
	var header struct {
		Tape, Build string
		Format      int
	}
	err := json.Unmarshal(text, &header)
	switch {
	case f.Damage != nil:
	case text == nil:
		f.Damage, f.EndsInHeader = errors.New("tape: the file is empty: if it was written through a buffer, flush that"), true
	case bytes.IndexByte(text, 0) >= 0:
		f.fail(errors.New("it is not UTF-8 text: if the tape was saved as UTF-16 or packed, save or unpack it as UTF-8"))
	case bytes.IndexByte(text, '\r') >= 0:
		f.fail(errors.New("its lines end in CR alone: save it with LF or CRLF"))
	case header.Format > Format:
		f.fail(fmt.Errorf("its format is %d, and this build reads format %d: replay it with a later release", header.Format, Format))
	case err != nil || header.Tape != "coframe" || header.Format < 1:
		f.fail(fmt.Errorf("%s is not how a tape begins", Excerpt(text, 0)))
		f.EndsInHeader = errors.Is(decode(text, new(json.RawMessage)), io.ErrUnexpectedEOF) && f.scan() == nil
	}
	f.Build = header.Build
	return f, f.Damage
}

// splitLine is bufio.ScanLines, and keeps Offset up to date.
func (f *Reader) splitLine(data []byte, atEOF bool) (advance int, text []byte, err error) {
	advance, text, err = bufio.ScanLines(data, atEOF)
	// A machine that loses power may leave zeros where the last bytes should be.
	text = bytes.TrimRight(text, "\x00")
	if advance > 0 && text == nil { // the scanner would take nil to mean that it must read more
		text = data[:0]
	}
	f.Offset = f.scanned + int64(len(text))
	f.scanned += int64(advance)
	return advance, text, err
}

// scan returns the next line that is not blank, or nil. It is valid until the next call.
func (f *Reader) scan() []byte {
	for f.scanner.Scan() {
		f.lines++
		text := bytes.TrimSpace(bytes.TrimPrefix(f.scanner.Bytes(), []byte("\ufeff")))
		if len(text) > LongestLine {
			f.fail(errTooLong)
			return nil
		}
		if len(text) > 0 {
			return text
		}
	}
	if err := f.scanner.Err(); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) { // which is a packed file cut short
		if errors.Is(err, bufio.ErrTooLong) {
			err = errTooLong
		}
		f.lines++
		f.fail(err)
	}
	f.over = true
	return nil
}

func (f *Reader) fail(err error) { f.FailAt(f.lines, err) }

// FailAt stops the reading, with damage in the line of the given number.
func (f *Reader) FailAt(line int, err error) {
	f.over, f.Damage = true, Errorf("tape: line %d: %w", line, err)
}

// Next returns the next line, or nil at the end or at damage. A last line that is cut short is the end.
func (f *Reader) Next() *Line {
	if f.over {
		return nil
	}
	text := f.scan()
	if text == nil {
		return nil
	}
	l, err := parseLine(text)
	if err == nil {
		err = f.nest(l)
	}
	if err == nil {
		l.Place = f.lines
		return l
	}
	at, shown := f.lines, Excerpt(text, 0)
	if cutShort := errors.Is(err, io.ErrUnexpectedEOF); !cutShort || f.scan() != nil {
		f.FailAt(at, fmt.Errorf("%s is damaged: %w", shown, err))
	}
	return nil
}

// nest follows the boundaries, and returns an error for one that is out of place.
func (f *Reader) nest(l *Line) error {
	switch {
	case !l.IsBoundary():
	case l.Kind == Tick && !f.InTick && !f.InInput:
		f.InTick = true
	case l.Kind == Input && !f.InInput:
		f.InInput = true
	case l.Kind == End && f.InInput:
		f.InInput = false
	case l.Kind == End && f.InTick:
		f.InTick = false
	default:
		return errors.New("it is out of place, so a line before it is missing or doubled")
	}
	return nil
}
