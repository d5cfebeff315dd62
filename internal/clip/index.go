package clip

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// manyParts is the size above which a play leaves alone the tracks of a clip that has not begun, or is past its last key.
// To write them all at each cue would cost the square of their number.
const manyParts = 256

// An index finds the parts whose values may change between two times.
type index struct {
	spans []span // sorted by begin. They form a tree: the root of any range of them is the one in its middle.
	found []int
}

type span struct {
	begin, end time.Duration
	latestEnd  time.Duration // the latest end in the range of which this span is the root
	part       int
}

func newIndex(parts []part, hasColors bool) (x index) {
	if len(parts) <= manyParts {
		return x
	}
	for i, pt := range parts {
		end := pt.rests
		if hasColors { // the track may be one channel of a colour that a nested clip goes on writing
			end = later(pt.offset, pt.clip.length)
		}
		x.spans = append(x.spans, span{begin: pt.offset, end: end, part: i})
		for _, handover := range []time.Duration{pt.first, pt.last} { // where it gets its variable, going forward or backward
			if handover < math.MaxInt64 && handover > 0 {
				x.spans = append(x.spans, span{begin: handover, end: handover, part: i})
			}
		}
	}
	slices.SortFunc(x.spans, func(a, b span) int { return cmp.Compare(a.begin, b.begin) })
	noteLatestEnd(x.spans)
	x.found = make([]int, 0, len(x.spans)) // so that a play never allocates
	return x
}

func noteLatestEnd(spans []span) time.Duration {
	if len(spans) == 0 {
		return 0
	}
	middle := len(spans) / 2
	root := &spans[middle]
	root.latestEnd = max(root.end, noteLatestEnd(spans[:middle]), noteLatestEnd(spans[middle+1:]))
	return root.latestEnd
}

// partsBetween returns the indexes of the parts that may change between the two times, in order. The result is valid until the next call.
func (x *index) partsBetween(begin, end time.Duration) []int {
	x.found = x.found[:0]
	x.search(x.spans, begin, end)
	slices.Sort(x.found)
	return x.found
}

func (x *index) search(spans []span, begin, end time.Duration) {
	middle := len(spans) / 2
	if len(spans) == 0 || spans[middle].latestEnd < begin || spans[0].begin > end {
		return
	}
	x.search(spans[:middle], begin, end)
	if root := spans[middle]; root.begin <= end && root.end >= begin {
		x.found = append(x.found, root.part)
	}
	x.search(spans[middle+1:], begin, end)
}
