package preview

import (
	"fmt"
	"slices"
)

// maxNotices limits the notices of one reply to about as many as anyone would read.
const maxNotices = 20

const unknownKnob = "The link sets the unknown knob %.80q. It is ignored."

// notices are sentences for the viewer, each given once.
type notices []string

func (n *notices) addf(format string, args ...any) {
	switch {
	case len(*n) == maxNotices:
		*n = append(*n, "Further notices are left out.")
	case len(*n) < maxNotices:
		if text := fmt.Sprintf(format, args...); !slices.Contains(*n, text) {
			*n = append(*n, text)
		}
	}
}
