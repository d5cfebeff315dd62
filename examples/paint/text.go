package paint

import (
	"image"
	"image/color"
	"strings"
)

// A glyph is paths on a grid 6 wide and 8 high. A path is pairs of digits: x, and y downward.
var glyphs = map[rune]string{
	'A': "080220406268 0565", 'B': "045463615000085867655404", 'C': "6150100107185867", 'D': "00406266480800",
	'E': "60000868 0444", 'F': "600008 0444", 'G': "61501001071858676434", 'H': "0008 6068 0464",
	'I': "1050 3038 1858", 'J': "6067581807", 'K': "0008 602404 2468", 'L': "000868", 'M': "0800346068",
	'N': "08006860", 'O': "105061675818070110", 'P': "08005061645505", 'Q': "105061675818070110 4668",
	'R': "08005061635404 3468", 'S': "615010010314546567581807", 'T': "0060 3038", 'U': "000718586760",
	'V': "003860", 'W': "0018345860", 'X': "0068 6008", 'Y': "003460 3438", 'Z': "00600868",
	'0': "105061675818070110", '1': "123038 1858", '2': "0110506163060868", '3': "01105061635424 546567581807",
	'4': "5850400565", '5': "600003536467581807", '6': "50200207185867655404", '7': "006028",
	'8': "14030110506163541405071858676554", '9': "18486661501001031464", '+': "1454 3236", '-': "1454",
}

const advance = 9.0 / 8 // of the height

// TextWidth returns the width of what Text draws.
func TextWidth(text string, height float64) float64 {
	return (float64(len(text))*advance - 3.0/8) * height
}

// Text draws letters, as capitals, and digits, with at as their top left corner.
func Text(dst *image.RGBA, text string, at Point, height float64, c color.NRGBA) {
	var paths [][]Point
	for i, letter := range strings.ToUpper(text) {
		left := at.X + float64(i)*advance*height
		for _, digits := range strings.Fields(glyphs[letter]) {
			var path []Point
			for ; digits != ""; digits = digits[2:] {
				path = append(path, Point{left + float64(digits[0]-'0')*height/8, at.Y + float64(digits[1]-'0')*height/8})
			}
			paths = append(paths, path)
		}
	}
	Stroke(dst, max(height/6.5, 1.1), c, paths...)
}
