// Package easing reads and writes the text of an ease. Package tween gives that its curve, and a sheet saves it.
package easing

import (
	"math"
	"strconv"
	"strings"
)

// A Form is an ease as its author wrote it, but for letter case, spacing and the spelling of numbers.
type Form struct {
	Name     string    // one of Names or Keywords, or that of a CSS function
	Numbers  []float64 // in the brackets of anything but linear()
	Position string    // of steps(), if it was given
	Stops    []Stop    // of linear()
}

// A Stop is an argument of linear(): a value, and up to two times at which the curve has it.
type Stop struct {
	Value    float64
	Percents []float64
}

// The functions of CSS.
const (
	CubicBezier = "cubic-bezier"
	Steps       = "steps"
	Linear      = "linear"
)

// Names are those of package tween's eases.
var Names = func() []string {
	names := []string{"Linear", "Hold"}
	for _, family := range []string{"Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce"} {
		names = append(names, "In"+family, "Out"+family, "InOut"+family)
	}
	return names
}()

// Keywords gives the function that each of CSS's keywords stands for.
var Keywords = map[string]Form{
	"ease":        {Name: CubicBezier, Numbers: []float64{0.25, 0.1, 0.25, 1}},
	"ease-in":     {Name: CubicBezier, Numbers: []float64{0.42, 0, 1, 1}},
	"ease-out":    {Name: CubicBezier, Numbers: []float64{0, 0, 0.58, 1}},
	"ease-in-out": {Name: CubicBezier, Numbers: []float64{0.42, 0, 0.58, 1}},
	"step-start":  {Name: Steps, Numbers: []float64{1}, Position: "start"},
	"step-end":    {Name: Steps, Numbers: []float64{1}, Position: "end"},
}

// String returns the one text that a file has for the form. Parse reads it back.
func (f Form) String() string {
	var arguments []string
	for _, v := range f.Numbers {
		arguments = append(arguments, FormatNumber(v))
	}
	if f.Position != "" {
		arguments = append(arguments, f.Position)
	}
	for _, stop := range f.Stops {
		text := FormatNumber(stop.Value)
		for _, percent := range stop.Percents {
			text += " " + FormatNumber(percent) + "%"
		}
		arguments = append(arguments, text)
	}
	if len(arguments) == 0 {
		return f.Name
	}
	return f.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// FormatNumber writes the shortest text that reads back as v, as JSON and JavaScript would.
func FormatNumber(v float64) string {
	switch size := math.Abs(v); {
	case size == 0:
		return "0" // and not -0
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
