package preview

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A link is the state that the page keeps in its address. People store links, so what
// one means must never change; docs/preview.md gives the format. The zero value is a scene as written.
type link struct {
	frame  int
	tuning map[string]setting // by knob key
	cues   []cue              // in order of time
}

// A cue is an action that has been placed on the timeline.
type cue struct {
	frame  int
	action string
}

// A setting is the value of a knob, in the field for its kind.
type setting struct {
	number   float64
	duration time.Duration
	color    color.NRGBA
	easeName string
	bezier   [4]float64 // if there is no name
}

func parseLink(query url.Values) (link, error) {
	l := link{tuning: map[string]setting{}}
	for key, values := range query {
		for _, value := range values {
			if err := l.read(key, value); err != nil {
				return link{}, fmt.Errorf("preview: malformed %s=%q in the address: %w", key, value, err)
			}
		}
	}
	slices.SortStableFunc(l.cues, func(a, b cue) int { return cmp.Compare(a.frame, b.frame) })
	return l, nil
}

func (l *link) read(key, value string) (err error) {
	switch kind, _, isKnob := strings.Cut(key, "."); {
	case key == "t":
		l.frame, err = parseTime(value)
	case key == "at":
		when, action, ok := strings.Cut(value, ":")
		if !ok {
			return errors.New("write the seconds, a colon and the action's name")
		}
		c := cue{action: action}
		c.frame, err = parseTime(when)
		l.cues = append(l.cues, c)
	case isKnob:
		l.tuning[key], err = parseSetting(kind, value)
	}
	return err
}

// parseTime returns the nearest frame. Any time past the limit is one frame past it.
func parseTime(seconds string) (int, error) {
	t, err := parseNumber(seconds)
	return int(math.Round(min(max(t*rate, 0), float64(maxFrame+1)))), err
}

func parseNumber(text string) (float64, error) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !finite(v) {
		return 0, errors.New("write a finite number")
	}
	return v, nil
}

func parseSetting(kind, text string) (s setting, err error) {
	switch kind {
	case "number":
		s.number, err = parseNumber(text)
	case "duration":
		const farOutOfRange = 1e12 // and yet a Duration holds it
		s.number, err = parseNumber(text)
		s.duration = time.Duration(math.Round(min(max(s.number, -farOutOfRange), farOutOfRange) * float64(time.Millisecond)))
	case "color":
		b, err := hex.DecodeString(text)
		if err != nil || len(b) != 4 {
			return s, errors.New("write eight hex digits, rrggbbaa")
		}
		s.color = color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}
	case "ease":
		parts := strings.Split(text, ",")
		if len(parts) == 1 && text != "" {
			return setting{easeName: text}, nil
		}
		if len(parts) != len(s.bezier) {
			return s, errors.New("write an ease's name, or x1,y1,x2,y2")
		}
		for i := 0; i < len(parts) && err == nil; i++ {
			s.bezier[i], err = parseNumber(parts[i])
		}
	}
	return s, err
}
