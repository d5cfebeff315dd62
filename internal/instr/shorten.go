package instr

import (
	"strconv"
	"strings"
)

// longestQuoted is how many bytes of a name, or of any other text that is not the library's, an error repeats.
// An error has at most four such texts, and so stays under 1,000 bytes.
const longestQuoted = 120

// Shorten cuts the middle out of a long text. It keeps the end, where an error usually gives its cause.
func Shorten(text string) string {
	if len(text) <= longestQuoted {
		return text
	}
	const half = longestQuoted / 2
	return strings.ToValidUTF8(text[:half]+"…"+text[len(text)-half:], "")
}

// Quote returns a name in quotes, for an error.
func Quote(name string) string { return Shorten(strconv.Quote(name)) }

// ShortError wraps an error that may repeat a long text, such as one of encoding/json. Its own text is short.
type ShortError struct{ Err error }

func (e ShortError) Error() string { return Shorten(e.Err.Error()) }
func (e ShortError) Unwrap() error { return e.Err }
