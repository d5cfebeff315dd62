package main

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// A ramp is the shades of one material, from dark to light.
type ramp []color.NRGBA

func shades(hexes ...uint32) (r ramp) {
	for _, hex := range hexes {
		r = append(r, rgb(hex))
	}
	return r
}

// at returns the shade for a light from 0 to 1.
func (r ramp) at(light float64) color.NRGBA {
	return r[min(max(int(light*float64(len(r))), 0), len(r)-1)]
}

var (
	none    color.NRGBA
	ink     = rgb(0x150f28)
	white   = rgb(0xfffaf0)
	greens  = shades(0x1d6b5c, 0x2fa866, 0x62d96b, 0xb6f58a)
	violets = shades(0x4a2680, 0x7a3db8, 0xa968e0, 0xdcb0ff)
	fire    = shades(0xc7303f, 0xf2662e, 0xffa83a, 0xffe27a, 0xfffaf0)
	gold    = shades(0x8a4a2b, 0xd98a36, 0xffcf5c, 0xfff0b0)

	// letters are the colours of text art. Any other letter is transparent.
	letters = map[rune]color.NRGBA{
		'k': ink, '#': white,
		'W': rgb(0xdfe6f5), 'w': rgb(0x9fadd1), 's': rgb(0x626b99), 'd': rgb(0x3a3a63), // steel
		'P': rgb(0xff9a94), 'R': rgb(0xf04654), 'r': rgb(0xa8244a), // red
		'B': rgb(0x4d8ff0), 'b': rgb(0x2f55b5), // blue
		'Y': gold[2], 'y': gold[1], 'n': gold[0],
		'V': violets[2], 'v': violets[1], 'u': violets[0],
	}
)

// A picture is one frame of a sprite, on that sprite's whole canvas.
type picture struct{ *image.NRGBA }

// paint returns a picture whose every pixel is worked out by a function.
func paint(width, height int, pixel func(x, y int) color.NRGBA) picture {
	p := picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
	for i := range width * height {
		p.SetNRGBA(i%width, i/width, pixel(i%width, i/width))
	}
	return p
}

func blank(width, height int) picture {
	return picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// text draws text art, whose rows are set apart by spaces or line ends, with its corner at (left, top).
func (p picture) text(left, top int, art string) picture {
	for y, row := range strings.Fields(art) {
		for x, letter := range row {
			if c, ok := letters[letter]; ok {
				p.SetNRGBA(left+x, top+y, c)
			}
		}
	}
	return p
}

// over draws another picture on this one.
func (p picture) over(left, top int, other picture) picture {
	draw.Draw(p, other.Rect.Add(image.Pt(left, top)), other, image.Point{}, draw.Over)
	return p
}

func (p picture) has(x, y int) bool { return p.NRGBAAt(x, y).A > 0 }

// outlined returns the picture with a line around it.
func (p picture) outlined(line color.NRGBA) picture {
	return paint(p.Rect.Dx(), p.Rect.Dy(), func(x, y int) color.NRGBA {
		if !p.has(x, y) && (p.has(x-1, y) || p.has(x+1, y) || p.has(x, y-1) || p.has(x, y+1)) {
			return line
		}
		return p.NRGBAAt(x, y)
	})
}

// flashed returns the picture's shape in white, for the moment of a blow. A tint cannot do that, since it only darkens.
func (p picture) flashed() picture {
	return paint(p.Rect.Dx(), p.Rect.Dy(), func(x, y int) color.NRGBA {
		if p.has(x, y) {
			return white
		}
		return none
	})
}

// trimmed returns the smallest rectangle that holds the picture, which is one pixel if it is empty.
func (p picture) trimmed() (r image.Rectangle) {
	for i := range p.Rect.Dx() * p.Rect.Dy() {
		if x, y := i%p.Rect.Dx(), i/p.Rect.Dx(); p.has(x, y) {
			r = r.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if r.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return r
}

// noise returns a number from 0 to 1 that looks random, and is always the same for one place.
func noise(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ 0x5bd1e995
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64((h^h>>15)&0xffff) / 0x10000
}
