package tapefile

import (
	"fmt"
	"strconv"
	"strings"
)

// longestError leaves room, under 1,000 bytes, for the words that a caller puts before an error.
const longestError = 800

// A shortened is an error whose text has lost its middle.
type shortened struct {
	text  string
	whole error
}

func (e *shortened) Error() string { return e.text }
func (e *shortened) Unwrap() error { return e.whole }

// Errorf is fmt.Errorf for a message that repeats what a tape holds, which may be megabytes long.
// A long message keeps its start, which says where, and its end, which says what to do.
func Errorf(format string, arguments ...any) error {
	err := fmt.Errorf(format, arguments...)
	text := err.Error()
	if len(text) <= longestError {
		return err
	}
	const half = longestError / 2
	return &shortened{strings.ToValidUTF8(text[:half]+"…"+text[len(text)-half:], ""), err}
}

// Excerpt returns the part of a long text that is around a place, for a message.
func Excerpt(text []byte, around int) string {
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
