package palette

import (
	"cmp"
	"math"
	"slices"
)

// A box is a part of colour space. It is either cut in two across an axis, or has one colour of the palette.
type box struct {
	counts []count    // the picture's colours that lie in the box
	mean   [3]float64 // the mean colour of its pixels
	axis   int        // the channel in which its pixels differ most
	spread float64    // the sum of their squared distances from the mean, in that channel

	low, high *box  // the two halves, or nil if the box is not cut
	cut       uint8 // the highest value of the axis that belongs to low
	index     int   // the place of its colour in the palette, if it is not cut
}

func newBox(counts []count) *box {
	b := &box{counts: counts}
	var pixels int64
	var sums [3]int64
	for _, c := range counts {
		pixels += int64(c.pixels)
		for i, v := range c.color {
			sums[i] += int64(c.pixels) * int64(v)
		}
	}
	for i, sum := range sums {
		b.mean[i] = float64(sum) / float64(pixels)
		spread := 0.0
		for _, c := range counts {
			off := float64(c.color[i]) - b.mean[i]
			spread += float64(c.pixels) * off * off
		}
		if spread > b.spread {
			b.axis, b.spread = i, spread
		}
	}
	return b
}

// split cuts the box at its mean, which leaves a colour on each side.
func (b *box) split() {
	b.cut = uint8(b.mean[b.axis])
	n := 0
	for i, c := range b.counts {
		if c.color[b.axis] <= b.cut {
			b.counts[i], b.counts[n] = b.counts[n], c
			n++
		}
	}
	b.low, b.high = newBox(b.counts[:n]), newBox(b.counts[n:])
}

// partition chooses a palette of at most n colours. It cuts the box with
// the greatest spread, until there are n boxes or each holds a single colour.
func partition(counts []count, n int) (root *box, colors []rgb) {
	root = newBox(counts)
	leaves := []*box{root}
	for len(leaves) < n {
		worst := slices.MaxFunc(leaves, func(a, b *box) int { return cmp.Compare(a.spread, b.spread) })
		if worst.spread == 0 {
			break
		}
		worst.split()
		leaves[slices.Index(leaves, worst)] = worst.low
		leaves = append(leaves, worst.high)
	}
	for i, b := range leaves {
		b.index = i
		colors = append(colors, rgb{uint8(math.Round(b.mean[0])), uint8(math.Round(b.mean[1])), uint8(math.Round(b.mean[2]))})
	}
	return root, colors
}

// find returns the palette index of the box that holds c.
func (b *box) find(c rgb) int {
	for b.low != nil {
		if c[b.axis] <= b.cut {
			b = b.low
		} else {
			b = b.high
		}
	}
	return b.index
}
