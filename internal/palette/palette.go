// Package palette reduces each picture of a GIF to 256 colours of its own. The standard
// library has only fixed palettes, which shift flat colours and make gradients grainy.
package palette

import (
	"image"
	"image/color"
	"slices"
)

// size is the most entries that a GIF's palette can have.
const size = 256

type rgb [3]uint8

// reduce returns src with a palette of at most limit entries. Those are a transparent one if src has holes, then the
// kept colours, and then colours chosen for src. If all of src's colours fit they stay exact, and otherwise they are dithered.
// A pixel that is less than half opaque becomes transparent, and any other opaque.
func reduce(src *image.RGBA, kept []rgb, limit int) *image.Paletted {
	counts, holes := histogram(src)
	dst := image.NewPaletted(src.Rect, nil)
	if holes {
		dst.Palette = color.Palette{color.RGBA{}} // index 0, which is what Pix holds already
	}
	offset := len(dst.Palette)
	colors, find := choose(counts, kept, limit-offset)
	for _, c := range colors {
		dst.Palette = append(dst.Palette, color.RGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}

	// Floyd and Steinberg's error diffusion, in sixteenths. The rows have a spare cell at each end.
	width := src.Rect.Dx()
	carried, below := make([][3]int, width+2), make([][3]int, width+2)
	for y := range src.Rect.Dy() {
		for x := range width {
			c, opaque := pixel(src, x, y)
			if !opaque {
				continue
			}
			index := find(c)
			if colors[index] != c { // a colour that the palette has takes no error, so flat areas stay clean
				for i := range c {
					c[i] = uint8(min(max(int(c[i])+carried[x+1][i]/16, 0), 255))
				}
				index = find(c)
				for i := range c {
					miss := int(c[i]) - int(colors[index][i])
					carried[x+2][i] += 7 * miss
					below[x][i] += 3 * miss
					below[x+1][i] += 5 * miss
					below[x+2][i] += miss
				}
			}
			dst.Pix[y*dst.Stride+x] = uint8(offset + index)
		}
		carried, below = below, carried
		clear(below)
	}
	return dst
}

// choose returns at most n colours, the kept ones first, and a function that finds the one to use for any colour.
func choose(counts []count, kept []rgb, n int) (colors []rgb, find func(rgb) int) {
	counts = slices.DeleteFunc(counts, func(c count) bool { return slices.Contains(kept, c.color) })
	colors = slices.Clone(kept)
	if len(counts) > 0 && n > len(kept) {
		root, own := partition(counts, n-len(kept))
		if len(kept) == 0 {
			return own, root.find
		}
		colors = append(colors, own...)
	}
	var all color.Palette
	for _, c := range colors {
		all = append(all, color.RGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}
	nearest := map[rgb]int{}
	return colors, func(c rgb) int {
		if _, known := nearest[c]; !known {
			nearest[c] = all.Index(color.RGBA{R: c[0], G: c[1], B: c[2], A: 255})
		}
		return nearest[c]
	}
}

// pixel returns a colour with its alpha divided out, and whether it is at least half opaque.
func pixel(src *image.RGBA, x, y int) (c rgb, opaque bool) {
	p := src.Pix[y*src.Stride+4*x:][:4]
	if p[3] == 255 {
		return rgb(p), true
	}
	n := color.NRGBAModel.Convert(color.RGBA{R: p[0], G: p[1], B: p[2], A: p[3]}).(color.NRGBA)
	return rgb{n.R, n.G, n.B}, n.A >= 128
}

// A count is a colour, and how many pixels have it.
type count struct {
	color  rgb
	pixels int
}

// histogram returns the opaque colours, in the order in which they appear, and whether any pixel is transparent.
func histogram(src *image.RGBA) (counts []count, holes bool) {
	indexOf, index := map[rgb]int{}, -1
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			c, opaque := pixel(src, x, y)
			if !opaque {
				holes = true
				continue
			}
			if index < 0 || counts[index].color != c {
				var known bool
				index, known = indexOf[c]
				if !known {
					index, indexOf[c] = len(counts), len(counts)
					counts = append(counts, count{color: c})
				}
			}
			counts[index].pixels++
		}
	}
	return counts, holes
}
