package preview

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/sheet"
)

// A link is the state that the page keeps in its address. People store links, so what
// one means must never change; docs/preview.md gives the format. The zero value is a scene as saved.
type link struct {
	frame   int
	changes map[sheet.Name]sheet.Value
	unset   []sheet.Name // these have the code's value, whatever the file says
	actions []placement  // in order of time
	choices map[string]string
	solo    solo

	longTimes   bool // since version 3, a duration may be longer than a scene
	withoutFile bool // the page has sent the file's values too, since the program may not have them

	notices   notices  // of what could not be taken as it stood
	unknown   []string // keys of no known kind
	malformed error    // the first value that could not be read at all
}

// A placement is an action that has been put on the timeline.
type placement struct {
	frame  int
	action string
}

// parseLink reads all that it can. A bad value costs only itself.
func parseLink(query url.Values) link {
	l := link{changes: map[sheet.Name]sheet.Value{}, choices: map[string]string{}}
	l.longTimes, l.withoutFile = slices.Contains([]string{"3", "4"}, query.Get("v")), query.Get("file") == "ignore"
	for _, key := range slices.Sorted(maps.Keys(query)) {
		for _, text := range query[key] {
			err := l.read(key, text)
			if err == nil {
				continue
			}
			l.notices.addf("The link has %.80s=%.80q, which is ignored: %v.", key, text, err)
			if l.malformed == nil {
				l.malformed = fmt.Errorf("preview: malformed %s=%q in the address: %w", key, text, err)
			}
		}
	}
	slices.SortStableFunc(l.actions, func(a, b placement) int { return cmp.Compare(a.frame, b.frame) })
	return l
}

func (l *link) read(key, text string) (err error) {
	switch {
	case key == "t":
		l.frame, err = parseTime(text, maxTapeFrame)
	case key == "rig":
		l.solo.rig = text
	case key == "state":
		l.solo.state = text
	case key == "held":
		l.solo.held, err = parseTime(text, maxFrame)
	case key == "at":
		err = l.readAction(text)
	case key == "unset":
		if name, ok := parseKey(text); ok {
			l.unset = append(l.unset, name)
		}
	case strings.HasPrefix(key, "choice."):
		l.choices[strings.TrimPrefix(key, "choice.")] = text
	case strings.Contains(key, "."):
		err = l.readChange(key, text)
	}
	return err
}

func (l *link) readAction(text string) error {
	when, action, ok := strings.Cut(text, ":")
	if !ok {
		return errors.New("write the seconds, a colon and the action's name")
	}
	frame, err := parseTime(when, maxFrame)
	if err == nil {
		l.actions = append(l.actions, placement{frame, action})
	}
	return err
}

func (l *link) readChange(key, text string) error {
	name, ok := parseKey(key)
	if !ok {
		l.unknown = append(l.unknown, key)
		return nil
	}
	value, err := parseValue(name, text, &l.notices)
	switch {
	case errors.Is(err, sheet.ErrUnknownEase): // a later release may have it
		l.notices.addf("The link gives %q the unknown ease %.80q. It is ignored.", name.Name, text)
		return nil
	case err == nil:
		if !l.longTimes {
			value.Duration = clamp(&l.notices, name.Name, value.Duration, 0, maxLength)
		}
		l.changes[name] = value
	}
	return err
}

// parseTime returns the nearest frame. Any time past the limit is one frame past it.
func parseTime(seconds string, limit int) (int, error) {
	t, err := sheet.ParseNumber(seconds)
	return int(math.Round(min(max(t*rate, 0), float64(limit+1)))), err
}

// over returns the saved values, with the link's changes standing over them.
func (l link) over(saved *sheet.Values) *sheet.Values {
	if l.withoutFile {
		saved = nil
	}
	values := saved.Clone()
	for _, name := range l.unset {
		delete(values.ByName, name)
	}
	maps.Copy(values.ByName, l.changes)
	return values
}

// A linkReply is a link as the page needs it, with each value in its usual spelling.
type linkReply struct {
	Frame   int                `json:"frame"`
	Values  map[string]*string `json:"values"` // nil for one that is unset
	Actions []placementReply   `json:"actions"`
	Choices map[string]string  `json:"choices"`
	Notices notices            `json:"notices"`
}

type placementReply struct {
	Frame  int    `json:"frame"`
	Action string `json:"action"`
}

func (l link) describe() linkReply {
	reply := linkReply{Frame: l.frame, Values: map[string]*string{}, Actions: []placementReply{}, Choices: l.choices, Notices: l.notices}
	for _, name := range l.unset {
		reply.Values[formatKey(name)] = nil
	}
	for key, text := range formatValues(l.changes) {
		reply.Values[key] = &text
	}
	for _, p := range l.actions {
		reply.Actions = append(reply.Actions, placementReply{p.frame, p.action})
	}
	for _, key := range l.unknown {
		reply.Notices.addf(unknownKnob, key)
	}
	return reply
}
