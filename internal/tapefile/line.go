package tapefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"
)

// A Kind is a sort of line.
type Kind uint8

// The kinds of line. The first three are boundaries.
const (
	Tick Kind = iota
	Input
	End
	Value
	Check
	Job
	Budget
)

// A Line is one line of a tape, parsed.
type Line struct {
	Kind        Kind
	Place       int            // the line's number in the file, from 1
	Dt          time.Duration  // of a Tick
	Fingerprint uint32         // of an End
	Name        string         // of an Input, a Value or a Check
	Is          []byte         // the JSON of one of those
	After       map[string]int // of an Input: how often each value had been read in the segment before it
	Number      int            // which read of a Value, which Job, or from which Budget on the answer is the other
}

// IsBoundary reports whether the line begins or ends a tick or an input.
func (l *Line) IsBoundary() bool { return l.Kind <= End }

func parseLine(text []byte) (*Line, error) {
	switch text[0] {
	case '[':
		return parseTick(text)
	case '"':
		return parseEnd(text)
	}
	if l := parsePlainInput(text); l != nil {
		return l, nil
	}
	return parseObject(text)
}

// parseTick, parseEnd and parsePlainInput read the commonest lines without a json.Decoder, which would make a catch-up a tenth slower.
func parseTick(text []byte) (*Line, error) {
	if dt, err := strconv.ParseUint(between(text, ']'), 10, 63); err == nil {
		return &Line{Kind: Tick, Dt: time.Duration(dt)}, nil
	}
	var dt []time.Duration
	if err := decode(text, &dt); err != nil {
		return nil, err
	}
	if len(dt) != 1 || dt[0] < 0 {
		return nil, errors.New("a tick has one dt, which is 0 or more")
	}
	return &Line{Kind: Tick, Dt: dt[0]}, nil
}

func parseEnd(text []byte) (*Line, error) {
	digits := between(text, '"')
	if fingerprint, err := strconv.ParseUint(digits, 16, 32); err == nil && len(digits) == 6 {
		return &Line{Kind: End, Fingerprint: uint32(fingerprint)}, nil
	}
	if err := decode(text, new(string)); err != nil {
		return nil, err
	}
	return nil, errors.New("a fingerprint is six hexadecimal digits")
}

// parsePlainInput returns nil unless text is just an input's plain name and its argument.
func parsePlainInput(text []byte) *Line {
	rest, isInput := bytes.CutPrefix(text, []byte(`{"input":"`))
	name, rest, _ := bytes.Cut(rest, []byte(`","is":`))
	is, isClosed := bytes.CutSuffix(rest, []byte("}"))
	if !isInput || !isClosed || !IsPlain(string(name)) || !json.Valid(is) {
		return nil
	}
	return &Line{Kind: Input, Name: string(name), Is: bytes.Clone(is)}
}

// IsPlain reports whether JSON writes a name as it is, between quotes.
func IsPlain(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) })
}

// between returns what lies between the first byte of text and the last, or "" if the last is not closer.
func between(text []byte, closer byte) string {
	inside, isClosed := bytes.CutSuffix(text[1:], []byte{closer})
	if !isClosed {
		return ""
	}
	return string(inside)
}

func parseObject(text []byte) (*Line, error) {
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
	var found []*Line
	for kind, name := range []*string{Input: o.Input, Value: o.Value, Check: o.Check} {
		if name != nil && o.Is != nil {
			found = append(found, &Line{Kind: Kind(kind), Name: *name, Is: o.Is, After: o.After, Number: o.Read})
		}
	}
	for kind, number := range []*int{Job: o.Job, Budget: o.Budget} {
		if number != nil {
			found = append(found, &Line{Kind: Kind(kind), Number: *number})
		}
	}
	if len(found) != 1 || found[0].Number < 0 {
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

// SameOnAnyGo returns JSON in a form that does not depend on which Go wrote it. Up to Go 1.26, package json writes
// a byte that is not UTF-8 as the escape \ufffd. From Go 1.27 on, it writes that character itself.
// The result is for comparing and hashing only, since the text `\\ufffd` is changed too.
func SameOnAnyGo(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte(`\ufffd`), []byte("\ufffd"))
}
