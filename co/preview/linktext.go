package preview

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
)

// This file turns a sheet's names and values into the text that a link and the page have for them, and back.

var (
	escapeClip   = strings.NewReplacer("%", "%25", ":", "%3A")
	unescapeClip = strings.NewReplacer("%25", "%", "%3A", ":")
)

// formatKey writes "number.nudge", or "track.menu/open:x".
func formatKey(name sheet.Name) string {
	if name.Kind == sheet.Track {
		return string(name.Kind) + "." + escapeClip.Replace(name.Name) + ":" + name.Track
	}
	return string(name.Kind) + "." + name.Name
}

func parseKey(key string) (sheet.Name, bool) {
	word, name, ok := strings.Cut(key, ".")
	switch kind := sheet.Kind(word); kind {
	case sheet.Number, sheet.Duration, sheet.Easing, sheet.Color, sheet.Then:
		return sheet.Name{Kind: kind, Name: name}, ok
	case sheet.Track:
		clipName, track, ok := strings.Cut(name, ":")
		return sheet.Name{Kind: kind, Name: unescapeClip.Replace(clipName), Track: track}, ok
	}
	return sheet.Name{}, false
}

func formatValue(kind sheet.Kind, v sheet.Value) string {
	switch kind {
	case sheet.Duration:
		return formatMilliseconds(v.Duration)
	case sheet.Easing:
		return formatEase(v.Ease)
	case sheet.Color:
		return strings.TrimPrefix(sheet.FormatColor(v.Number), "#")
	case sheet.Track:
		return formatKeys(v)
	case sheet.Then:
		return v.Then
	}
	return sheet.FormatNumber(v.Number)
}

func formatValues(values map[sheet.Name]sheet.Value) map[string]string {
	texts := map[string]string{}
	for name, value := range values {
		texts[formatKey(name)] = formatValue(name.Kind, value)
	}
	return texts
}

// parseValue reads the text of a value. It clamps one that is out of range, and adds a notice of that.
func parseValue(name sheet.Name, text string, n *notices) (v sheet.Value, err error) {
	switch name.Kind {
	case sheet.Duration:
		v.Duration, err = parseMilliseconds(text)
		v.Duration = clamp(n, name.Name, v.Duration, 0, math.MaxInt64)
	case sheet.Easing:
		v.Ease, err = parseEase(name.Name, text, n)
	case sheet.Color:
		v.Number, err = sheet.ParseColor(text)
	case sheet.Track:
		v, err = parseKeys(name.Track, text, n)
	case sheet.Then:
		v.Then = text
	default:
		v.Number, err = sheet.ParseNumber(text)
	}
	return v, err
}

func clamp[T float64 | time.Duration](n *notices, name string, v, low, high T) T {
	within := min(max(v, low), high)
	if within != v {
		n.addf("%q is %v, which is out of range. It is taken as %v.", name, v, within)
	}
	return within
}

func milliseconds(d time.Duration) float64      { return float64(d) / float64(time.Millisecond) }
func formatMilliseconds(d time.Duration) string { return sheet.FormatNumber(milliseconds(d)) }

func parseMilliseconds(text string) (time.Duration, error) {
	const farOutOfRange = 9e12 // milliseconds that no animation reaches, and that a Duration still holds
	ms, err := sheet.ParseNumber(text)
	return time.Duration(math.Round(min(max(ms, -farOutOfRange), farOutOfRange) * float64(time.Millisecond))), err
}

// formatEase writes a Bézier as its bare numbers.
func formatEase(e sheet.Ease) string {
	text := strings.ReplaceAll(e.Text, ", ", ",")
	if points, ok := strings.CutPrefix(text, "cubic-bezier("); ok {
		return strings.TrimSuffix(points, ")")
	}
	return text
}

func parseEase(name, text string, n *notices) (sheet.Ease, error) {
	if text != "" && (strings.Contains(text, "(") || !strings.Contains(text, ",")) {
		return sheet.ParseEase(text)
	}
	p, err := sheet.ParseNumbers(text)
	if err != nil || len(p) != 4 {
		return sheet.Ease{}, errors.New("write an ease's name, or x1,y1,x2,y2")
	}
	p[0], p[2] = clamp(n, name, p[0], 0, 1), clamp(n, name, p[2], 0, 1)
	return sheet.Bezier(p)
}

// formatKeys writes "0:-320:Linear|600:0:OutBack", or for cues "100|250".
func formatKeys(v sheet.Value) string {
	words := make([]string, len(v.Keys))
	for i, key := range v.Keys {
		words[i] = formatMilliseconds(key.At)
		switch v.KeyKind {
		case clip.Numbers:
			words[i] += ":" + sheet.FormatNumber(key.Value) + ":" + formatEase(key.Ease)
		case clip.Colors:
			words[i] += ":" + sheet.FormatColor(key.Value) + ":" + formatEase(key.Ease)
		}
	}
	return strings.Join(words, "|")
}

func parseKeys(name, text string, n *notices) (v sheet.Value, err error) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == '|' }) {
		key, kind, err := parseKeyframe(name, strings.SplitN(word, ":", 3), n)
		if err != nil {
			return v, err
		}
		if err := v.AddKey(key, kind); err != nil {
			return v, err
		}
	}
	v.SortKeys()
	return v, nil
}

func parseKeyframe(name string, fields []string, n *notices) (key sheet.Key, kind clip.Kind, err error) {
	key.Ease, kind = sheet.Linear, clip.Cues
	key.At, err = parseMilliseconds(fields[0])
	key.At = clamp(n, name, key.At, 0, math.MaxInt64)
	if err == nil && len(fields) > 1 {
		key.Value, kind, err = sheet.ParseKeyValue(fields[1])
	}
	if err == nil && len(fields) > 2 {
		key.Ease, err = parseEase(name, fields[2], n)
	}
	return key, kind, err
}
