package easing

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// ErrUnknown is the error for a name that no ease has.
var ErrUnknown = errors.New("no ease has that name: write one such as OutBack or ease-in-out, or cubic-bezier(), steps() or linear()")

// MaxStops is how many stops a linear() may have. Reading one takes some hundred bytes for each, so millions would exhaust the memory.
const MaxStops = 10_000

// ErrTooManyStops is the error for a linear() with more than MaxStops.
var ErrTooManyStops = errors.New("it has over 10,000 stops: sample the curve at fewer points")

// Parse reads an ease. An error gives the cause and the remedy, and leaves it to the caller to quote the text.
func Parse(text string) (Form, error) {
	word, rest, isCall := strings.Cut(strings.TrimSpace(withoutComments(text)), "(")
	name := nameOf(strings.TrimSpace(word), isCall)
	arguments, after, closed := strings.Cut(rest, ")")
	switch {
	case word == "" && !isCall:
		return Form{}, errors.New("it is empty: write an ease, such as OutBack or ease-in-out")
	case strings.HasSuffix(word, ";") || strings.HasPrefix(after, ";") || strings.Contains(word, ":"):
		return Form{}, errors.New("it is a whole CSS declaration, or the end of one: leave out the property and the semicolon")
	case name == "":
		return Form{}, ErrUnknown
	case !isCall && (name == CubicBezier || name == Steps):
		return Form{}, fmt.Errorf("%s has no brackets: write its numbers in them", name)
	case !isCall:
		return Form{Name: name}, nil
	case word != strings.TrimSpace(word):
		return Form{}, errors.New("there is a space before the bracket: remove it")
	case strings.Contains(arguments, "("):
		return Form{}, errors.New("calc(), var() and other functions are not read inside an ease: write the number")
	case !closed:
		return Form{}, errors.New("the bracket is not closed: add a )")
	case after != "":
		return Form{}, fmt.Errorf("%.20q follows the closing bracket: write one ease and nothing else", after)
	}
	return parseCall(name, arguments)
}

// nameOf returns the proper spelling of a name, or "" if there is none.
func nameOf(word string, isCall bool) string {
	word = strings.ToLower(word)
	if _, ok := Keywords[word]; ok || word == CubicBezier || word == Steps || word == Linear && isCall {
		return word
	}
	word = strings.TrimPrefix(word, "ease")
	if i := slices.IndexFunc(Names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return Names[i]
	}
	return ""
}

func parseCall(name, arguments string) (f Form, err error) {
	f.Name = name
	switch {
	case name == Linear:
		f.Stops, err = parseStops(arguments)
	case name == Steps:
		return parseSteps(arguments)
	case name == CubicBezier:
		f.Numbers, err = parseNumbers(name, arguments, "x1", "y1", "x2", "y2")
		if p := f.Numbers; err == nil && (min(p[0], p[2]) < 0 || max(p[0], p[2]) > 1) {
			err = errors.New("an x is out of range: write cubic-bezier(x1, y1, x2, y2), with x1 and x2 from 0 to 1")
		}
	case strings.HasSuffix(name, "Back"):
		f.Numbers, err = parseNumbers(name, arguments, "overshoot")
		if err == nil && math.Abs(f.Numbers[0]) > maxParameter {
			err = errors.New("the overshoot is over a million: write one such as 1.7")
		}
	case strings.HasSuffix(name, "Elastic"):
		f.Numbers, err = parseNumbers(name, arguments, "amplitude", "period")
		if p := f.Numbers; err == nil && (p[0] < 0 || p[0] > maxParameter || p[1] < 1/maxParameter) {
			err = fmt.Errorf("the amplitude or the period is out of range: write positive ones, such as %s(1, 0.3)", name)
		}
	default:
		err = fmt.Errorf("%s takes no numbers: remove the brackets", name)
	}
	return f, err
}

// maxParameter bounds the numbers of Back and Elastic, so that their curves are finite.
const maxParameter = 1e6

// parseNumbers reads one plain number for each of the parameters.
func parseNumbers(name, arguments string, parameters ...string) (numbers []float64, err error) {
	usage := func() string { return name + "(" + strings.Join(parameters, ", ") + ")" }
	if strings.Count(arguments, ",") != len(parameters)-1 {
		return nil, fmt.Errorf("it has too many or too few numbers: write %s, with commas", usage())
	}
	for i, argument := range strings.Split(arguments, ",") {
		n, rest, err := cutNumber(argument)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", parameters[i], err)
		}
		if n.percent || rest != "" {
			return nil, fmt.Errorf("%s is not one plain number: write %s", parameters[i], usage())
		}
		numbers = append(numbers, n.value)
	}
	return numbers, nil
}

var positions = []string{"jump-start", "jump-end", "jump-none", "jump-both", "start", "end"}

func parseSteps(arguments string) (Form, error) {
	count, position, hasPosition := strings.Cut(arguments, ",")
	position = strings.ToLower(strings.TrimSpace(position))
	n, rest, err := cutNumber(count)
	switch {
	case err != nil || !n.whole || n.percent || rest != "" || n.value < 1:
		return Form{}, errors.New("the count is not a whole number of 1 or more: write steps(4), or steps(4, jump-start)")
	case hasPosition && !slices.Contains(positions, position):
		return Form{}, fmt.Errorf("%.20q is not a step position: write one of %s", position, strings.Join(positions, ", "))
	case position == "jump-none" && n.value < 2:
		return Form{}, errors.New("jump-none has a step at each end: write a count of 2 or more")
	}
	return Form{Name: Steps, Numbers: []float64{min(n.value, math.MaxInt32)}, Position: position}, nil // browsers clamp it too
}

func parseStops(arguments string) (stops []Stop, err error) {
	if strings.Count(arguments, ",") >= MaxStops {
		return nil, ErrTooManyStops
	}
	for more := true; more; {
		var argument string
		argument, arguments, more = strings.Cut(arguments, ",")
		stop, err := parseStop(argument)
		if err != nil {
			return nil, fmt.Errorf("stop %d: %w", len(stops)+1, err)
		}
		stops = append(stops, stop)
	}
	if len(stops) < 2 {
		return nil, errors.New("it has one stop: write two or more, as in linear(0, 1)")
	}
	return stops, nil
}

// parseStop reads a value, with its percentages all before it or all after it.
func parseStop(text string) (stop Stop, err error) {
	values, percentsBefore := 0, 0
	for first := true; first || text != ""; first = false {
		var n number
		n, text, err = cutNumber(text)
		switch {
		case err != nil:
			return stop, err
		case !n.percent && values > 0:
			return stop, errors.New("it has two values: put a comma between them, or a % after a time")
		case !n.percent:
			stop.Value, values, percentsBefore = n.value, 1, len(stop.Percents)
		case len(stop.Percents) == 2:
			return stop, errors.New("it has more than two percentages: begin another stop")
		case percentsBefore > 0:
			return stop, errors.New("its value stands between its percentages: write the value first")
		default:
			stop.Percents = append(stop.Percents, n.value)
		}
	}
	if values == 0 {
		return stop, errors.New("it has a percentage and no value: write both, as in 0.25 75%")
	}
	return stop, nil
}
