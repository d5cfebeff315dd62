package main

import (
	"image/color"
	"strings"
)

// glyphs are 5 by 7 pixels.
var glyphs = map[rune]string{
	'A': ".###. #...# #...# ##### #...# #...# #...#", 'B': "####. #...# #...# ####. #...# #...# ####.",
	'C': ".###. #...# #.... #.... #.... #...# .###.", 'D': "####. #...# #...# #...# #...# #...# ####.",
	'E': "##### #.... #.... ####. #.... #.... #####", 'F': "##### #.... #.... ####. #.... #.... #....",
	'G': ".###. #...# #.... #.### #...# #...# .####", 'H': "#...# #...# #...# ##### #...# #...# #...#",
	'I': ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.", 'J': "..### ....# ....# ....# ....# #...# .###.",
	'K': "#...# #..#. #.#.. ##... #.#.. #..#. #...#", 'L': "#.... #.... #.... #.... #.... #.... #####",
	'M': "#...# ##.## #.#.# #.#.# #...# #...# #...#", 'N': "#...# ##..# #.#.# #..## #...# #...# #...#",
	'O': ".###. #...# #...# #...# #...# #...# .###.", 'P': "####. #...# #...# ####. #.... #.... #....",
	'Q': ".###. #...# #...# #...# #.#.# #..#. .##.#", 'R': "####. #...# #...# ####. #..#. #...# #...#",
	'S': ".#### #.... #.... .###. ....# ....# ####.", 'T': "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
	'U': "#...# #...# #...# #...# #...# #...# .###.", 'V': "#...# #...# #...# #...# .#.#. .#.#. ..#..",
	'W': "#...# #...# #...# #.#.# #.#.# ##.## #...#", 'X': "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
	'Y': "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..", 'Z': "##### ....# ...#. ..#.. .#... #.... #####",
	'0': ".###. #...# #..## #.#.# ##..# #...# .###.", '1': "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
	'2': ".###. #...# ....# ..##. .#... #.... #####", '3': "####. ....# ....# .###. ....# ....# ####.",
	'4': "#..#. #..#. #..#. ##### ...#. ...#. ...#.", '5': "##### #.... ####. ....# ....# ....# ####.",
	'6': ".###. #.... #.... ####. #...# #...# .###.", '7': "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
	'8': ".###. #...# #...# .###. #...# #...# .###.", '9': ".###. #...# #...# .#### ....# ....# .###.",
	'.': ". . . . . . .#", ',': ". . . . . .# #", ':': ". . .# . . .# .", '!': "..# ..# ..# ..# ..# . ..#",
	'<': "....# ...## ..### .#### ..### ...## ....#",
}

// font has a frame for each character from the space to Z, with a dark edge.
func font() (frames []picture) {
	for letter := ' '; letter <= 'Z'; letter++ {
		frames = append(frames, blank(7, 9).text(1, 1, glyphs[letter]).outlined(ink))
	}
	return frames
}

// logo is the game's name in large, bold letters of fire, on a canvas of 220 by 34.
func logo() picture {
	small := blank(80, 7)
	for i, letter := range "EMBERWATCH" {
		small.text(7*i, 0, glyphs[letter])
	}
	inside := func(x, y int) bool {
		return x >= 6 && y >= 3 && (small.has((x-6)/3, (y-3)*7/25) || x >= 8 && small.has((x-8)/3, (y-3)*7/25))
	}
	return paint(220, 34, func(x, y int) color.NRGBA {
		switch {
		case inside(x, y) && !inside(x, y-1):
			return white
		case inside(x, y):
			return fire.at(0.82 - float64(y-3+x%2)/39)
		case inside(x, y-1) || inside(x, y-2) || inside(x, y-3):
			return rgb(0x7a1c45)
		}
		return none
	}).outlined(ink)
}

func rewind() picture {
	p := blank(80, 9)
	for i, letter := range "<< 5 SECONDS" {
		p.text(5+6*i, 1, glyphs[letter])
	}
	return p.outlined(ink)
}

func hearts() []tag {
	const heart = ".RR.RR. RPRRRRR RRRRRRr RRRRRRr .RRRRr. ..RRr.. ...r..."
	pose := func(art string) []picture { return []picture{blank(9, 9).text(1, 1, art).outlined(ink)} }
	return []tag{
		{"full", "forward", 100, pose(heart)},
		{"empty", "forward", 100, pose(strings.NewReplacer("R", "d", "r", "d", "P", "s").Replace(heart))},
	}
}

// veil covers the screen, to dim it.
func veil() picture { return paint(320, 180, func(int, int) color.NRGBA { return rgb(0x0e0c24) }) }

// box is a rectangle with cut corners. Its rings are coloured from the outside in, and the rest is filled from top to bottom.
func box(width, height int, fill ramp, rings ...color.NRGBA) picture {
	return paint(width, height, func(x, y int) color.NRGBA {
		inX, inY := min(x, width-1-x), min(y, height-1-y)
		switch depth := min(inX, inY, inX+inY-2); {
		case depth < 0:
			return none
		case depth < len(rings):
			return rings[depth]
		}
		return fill.at(1 - float64(y)/float64(height))
	})
}

func panel() picture {
	p := box(140, 100, shades(0x1d1836, 0x211c3e, 0x272246), ink, gold[2], gold[0], ink, stone[3])
	for _, x := range []int{6, 129} {
		p.text(x, 14, "..y.. .yYy. yY#Yy .yYy. ..y..")
	}
	return p
}

func plates() []tag {
	lit := []picture{box(104, 17, shades(0xa8244a, 0xc7303f, 0xe04a3a), ink, gold[2])}
	return []tag{
		{"normal", "forward", 100, []picture{box(104, 17, shades(0x2c2850, 0x3a3a63), ink, rgb(0x626b99))}},
		{"hover", "forward", 100, lit},
		{"press", "forward", 70, []picture{lit[0].flashed(), lit[0]}},
	}
}
