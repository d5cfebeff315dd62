package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/easing"
)

// This file reads and writes single values, for the file and for the preview's links. Each error says what to write instead.

// Finite reports whether v is neither infinite nor NaN.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// ParseNumber reads a finite number.
func ParseNumber(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !Finite(v) {
		return 0, errors.New("write a finite number, such as 1.5")
	}
	return v, nil
}

// ParseNumbers reads numbers with commas between them.
func ParseNumbers(text string) (numbers []float64, err error) {
	if strings.Count(text, ",") >= easing.MaxStops {
		return nil, easing.ErrTooManyStops
	}
	for _, word := range strings.Split(text, ",") {
		v, err := ParseNumber(word)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, v)
	}
	return numbers, nil
}

// FormatNumber writes the shortest text that reads back as v, as JSON and JavaScript would.
func FormatNumber(v float64) string { return easing.FormatNumber(v) }

func parseDuration(text string) (time.Duration, error) {
	if _, err := ParseNumber(text); err == nil {
		return 0, errors.New(`it has no unit: write it as "600ms" or "0.6s"`)
	}
	d, err := time.ParseDuration(strings.TrimSpace(text))
	switch {
	case err != nil:
		return 0, errors.New(`write a duration, such as "600ms" or "0.6s"`)
	case d < 0:
		return 0, errors.New("it is negative: write 0s or more")
	}
	return d, nil
}

// ParseColor reads six or eight hex digits, with or without a #, and returns the colour as a Value's Number.
func ParseColor(text string) (float64, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	packed, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return 0, errors.New("write a colour as six or eight hex digits, #rrggbb or #rrggbbaa")
	}
	return float64(packed), nil
}

// FormatColor writes "#rrggbbaa".
func FormatColor(packed float64) string { return fmt.Sprintf("#%08x", uint64(packed)) }

// ParseKeyValue reads a number, or a colour that begins with a #.
func ParseKeyValue(text string) (float64, clip.Kind, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "#") {
		v, err := ParseColor(text)
		return v, clip.Colors, err
	}
	v, err := ParseNumber(text)
	if err != nil {
		err = errors.New("write a finite number, or a colour as #rrggbb")
	}
	return v, clip.Numbers, err
}

// AddKey appends a key of the given kind. Call SortKeys after the last key has been added.
func (v *Value) AddKey(key Key, kind clip.Kind) error {
	if !v.Suits(kind) {
		return fmt.Errorf("it is a %s key among %s keys: give all the keys of a track one kind of value", kind, v.KeyKind)
	}
	v.Keys, v.KeyKind = append(v.Keys, key), kind
	return nil
}

// SortKeys puts the keys in order. Keys at one time keep their order.
func (v *Value) SortKeys() {
	slices.SortStableFunc(v.Keys, func(a, b Key) int { return cmp.Compare(a.At, b.At) })
}
