package chapter

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/coframe/coframe/co/tape"
)

// Tapes store all that is in this file.
const (
	format = 1

	formatValue     = "session.format"
	checkpointValue = "session.checkpoint"
	sheetValue      = "session.sheet"
	hashInput       = "session.hash"
	sheetInput      = "session.sheet"
	hashCheck       = "hash of the kept state"
)

// longestPart keeps a part on one line of a tape, even if JSON needs six bytes for each of its own.
const longestPart = 1 << 20

// A part is a piece of a text. Each part is a value of its own, so a text may be longer than a line.
type part struct {
	Text string `json:"text"`
	More bool   `json:"more,omitempty"`
}

// partName counts from 1.
func partName(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprint(name, " ", n)
}

// textValue is tape.Value for a text of any length.
func textValue(t *tape.Tape, name, live string) string {
	var text strings.Builder
	for n := 1; ; n++ {
		p := tape.Value(t, partName(name, n), func() (p part) {
			end := min(len(live), longestPart)
			for end < len(live) && !utf8.RuneStart(live[end]) {
				end--
			}
			p.Text, live = live[:end], live[end:]
			p.More = live != ""
			return p
		})
		if text.WriteString(p.Text); !p.More {
			return text.String()
		}
	}
}
