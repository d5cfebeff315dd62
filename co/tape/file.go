package tape

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// A tape is JSON Lines. docs/tapes.md has the format. After the header, three sorts of line are boundaries:
//
//	[16666666]                     a tick begins, with this dt
//	{"input":"click","is":7}       an input begins
//	"5c01f3"                       the innermost of those ends, with this fingerprint
//
// The inputs that a tick defers lie inside it. The other lines are notes: a value, a check, a job or a budget.
// The notes between two boundaries are a stretch, within which reads and budgets are counted from 0.

const (
	format      = 1
	longestLine = 16 << 20
)

type lineKind uint8

const (
	tickLine lineKind = iota
	inputLine
	endLine
	valueLine
	checkLine
	jobLine
	budgetLine
)

// A line is one that has been read.
type line struct {
	kind        lineKind
	dt          time.Duration
	fingerprint uint32
	name        string
	is          []byte
	after       map[string]int // of an input: how often each value had been read in the stretch before it
	number      int            // which read of a value, which job, or from which budget on the answer is the other
}

func (l *line) isBoundary() bool { return l.kind <= endLine }

// A file is a tape that is being read.
type file struct {
	scanner *bufio.Scanner
	lines   int    // how many have been scanned
	build   string // that recorded it
	over    bool
	damage  error

	inTick, inInput bool
}

func openFile(r io.Reader) (*file, error) {
	f := &file{scanner: bufio.NewScanner(r)}
	f.scanner.Buffer(nil, longestLine+len("\r\n"))
	text := f.scan()
	var header struct {
		Tape, Build string
		Format      int
	}
	err := json.Unmarshal(text, &header)
	switch {
	case f.damage != nil:
	case text == nil:
		f.damage = errors.New("tape: the file is empty: if it was written through a buffer, flush that")
	case bytes.IndexByte(text, 0) >= 0:
		f.fail(errors.New("it is not UTF-8 text: if the tape was saved as UTF-16 or packed, save or unpack it as UTF-8"))
	case bytes.IndexByte(text, '\r') >= 0:
		f.fail(errors.New("its lines end in CR alone: save it with LF or CRLF"))
	case header.Format > format:
		f.fail(fmt.Errorf("its format is %d, and this build reads format %d: replay it with a later release", header.Format, format))
	case err != nil || header.Tape != "coframe" || header.Format < 1:
		f.fail(fmt.Errorf("%s is not how a tape begins", excerpt(text, 0)))
	}
	f.build = header.Build
	return f, f.damage
}

// scan returns the next line that is not blank, or nil. It is valid until the next call.
func (f *file) scan() []byte {
	for f.scanner.Scan() {
		f.lines++
		// A machine that loses power may leave zeros where the last bytes should be.
		text := bytes.TrimSpace(bytes.TrimRight(bytes.TrimPrefix(f.scanner.Bytes(), []byte("\ufeff")), "\x00"))
		if len(text) > longestLine {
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

var errTooLong = errors.New("it is over 16 MB long")

func (f *file) fail(err error) {
	f.over, f.damage = true, fmt.Errorf("tape: line %d: %w", f.lines, err)
}

// next returns the next line, or nil at the end or at damage.
func (f *file) next() *line {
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
		return l
	}
	at, shown := f.lines, excerpt(text, 0)
	if cutShort := errors.Is(err, io.ErrUnexpectedEOF); !cutShort || f.scan() != nil {
		f.lines = at
		f.fail(fmt.Errorf("%s is damaged: %w", shown, err))
	}
	return nil
}

// nest follows the boundaries, and returns an error for one that is out of place.
func (f *file) nest(l *line) error {
	switch {
	case !l.isBoundary():
	case l.kind == tickLine && !f.inTick && !f.inInput:
		f.inTick = true
	case l.kind == inputLine && !f.inInput:
		f.inInput = true
	case l.kind == endLine && f.inInput:
		f.inInput = false
	case l.kind == endLine && f.inTick:
		f.inTick = false
	default:
		return errors.New("it is out of place, so a line before it is missing or doubled")
	}
	return nil
}

func parseLine(text []byte) (*line, error) {
	switch text[0] {
	case '[':
		var dt []time.Duration
		if err := decode(text, &dt); err != nil {
			return nil, err
		}
		if len(dt) != 1 || dt[0] < 0 {
			return nil, errors.New("a tick has one dt, which is 0 or more")
		}
		return &line{kind: tickLine, dt: dt[0]}, nil
	case '"':
		var digits string
		if err := decode(text, &digits); err != nil {
			return nil, err
		}
		fingerprint, err := strconv.ParseUint(digits, 16, 32)
		if err != nil || len(digits) != 6 {
			return nil, errors.New("a fingerprint is six hexadecimal digits")
		}
		return &line{kind: endLine, fingerprint: uint32(fingerprint)}, nil
	}
	return parseObject(text)
}

func parseObject(text []byte) (*line, error) {
	var o struct {
		Input, Value, Check *string
		Job, Budget         *int
		Is                  json.RawMessage
		Read                int
		After               map[string]int
	}
	if err := decode(text, &o); err != nil {
		return nil, err
	}
	var found []*line
	for kind, name := range []*string{inputLine: o.Input, valueLine: o.Value, checkLine: o.Check} {
		if name != nil && o.Is != nil {
			found = append(found, &line{kind: lineKind(kind), name: *name, is: o.Is, after: o.After, number: o.Read})
		}
	}
	for kind, number := range []*int{jobLine: o.Job, budgetLine: o.Budget} {
		if number != nil {
			found = append(found, &line{kind: lineKind(kind), number: *number})
		}
	}
	if len(found) != 1 || found[0].number < 0 {
		return nil, errors.New("it is not one input, value, check, job or budget")
	}
	return found[0], nil
}

// decode returns io.ErrUnexpectedEOF for a line that is cut short.
func decode[T any](text []byte, into *T) error {
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	if err := d.Decode(into); err != nil {
		return err
	}
	if d.InputOffset() < int64(len(text)) {
		return errors.New("more follows its end")
	}
	return nil
}

func appendFingerprint(line []byte, f uint32) []byte {
	return append(hex.AppendEncode(append(line, '"'), []byte{byte(f >> 16), byte(f >> 8), byte(f)}), '"')
}

func quoted(text string) []byte {
	asJSON, _ := json.Marshal(text) // a string cannot fail
	return asJSON
}

// excerpt returns the part of a long text that is around a place, for a message.
func excerpt(text []byte, around int) string {
	const reach = 100
	from, to := max(around-reach, 0), min(around+reach, len(text))
	if len(text) <= 2*reach {
		from, to = 0, len(text)
	}
	shown := strings.Map(func(r rune) rune {
		if strconv.IsPrint(r) {
			return r
		}
		return '?'
	}, string(text[from:to]))
	if from > 0 {
		shown = "…" + shown
	}
	if to < len(text) {
		shown += "…"
	}
	return shown
}
