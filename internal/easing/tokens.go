package easing

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A number is a numeric token of CSS. Its grammar is stricter than Go's, and refuses "1.", "0x10" and "Inf".
type number struct {
	value   float64
	whole   bool // the token has no point and no exponent
	percent bool
}

var numberPattern = regexp.MustCompile(`^[+-]?(?:\d*\.)?\d+(?:[eE][+-]?\d+)?%?`)

// cutNumber reads the number that text begins with, and returns what follows it.
func cutNumber(text string) (n number, rest string, err error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return n, "", errors.New("a number is missing: write one, or remove the comma")
	}
	word := numberPattern.FindString(text)
	if word == "" {
		return n, "", fmt.Errorf("%.20q is not a number: write one such as 0.25, with no unit", text)
	}
	digits, percent := strings.CutSuffix(word, "%")
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return n, "", fmt.Errorf("%.20q is too large: write a finite number", digits)
	}
	return number{value, !strings.ContainsAny(digits, ".eE"), percent}, text[len(word):], nil
}

// withoutComments puts a space in the place of each /* comment */.
func withoutComments(text string) string {
	var kept strings.Builder
	for {
		before, comment, found := strings.Cut(text, "/*")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		kept.WriteByte(' ')
		_, text, _ = strings.Cut(comment, "*/")
	}
}
