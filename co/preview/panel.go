package preview

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
)

// A knob is a value or a track that the viewer can change, as the page needs it. Values are as a link has them.
type knob struct {
	Key       string     `json:"key"`
	Kind      sheet.Kind `json:"kind"`
	Name      string     `json:"name"` // for a track, that of its clip
	Default   string     `json:"default"`
	Value     string     `json:"value"` // the one in use
	Ambiguous bool       `json:"ambiguous"`
	Low       float64    `json:"low"`
	High      float64    `json:"high"`
	Go        string     `json:"go"` // the code that would make Value the default
	Track     *track     `json:"track,omitempty"`
	Owner     *rigValue  `json:"owner,omitempty"`
}

type track struct {
	Name  string    `json:"name"`
	Holds clip.Kind `json:"holds"`
	Rest  sample    `json:"rest"` // the value for a first key

	// These are set only for a track of a rig.
	Jumps bool     `json:"jumps,omitempty"` // its value never glides from key to key
	Whole bool     `json:"whole,omitempty"` // its values are whole numbers
	Low   *float64 `json:"low,omitempty"`
	High  *float64 `json:"high,omitempty"`
}

// describe returns the knobs that a scene has read, and notes what is odd about them.
func (rs *readings) describe(values *sheet.Values, n *notices) (knobs []knob) {
	owners := rs.animators.values()
	for _, r := range rs.all() {
		name := r.Name
		value := inUse(r.Reading, values, n)
		k := knob{
			Key: formatKey(name), Kind: name.Kind, Name: name.Name, Ambiguous: r.conflict != nil,
			Default: formatValue(name.Kind, defaultOf(r.Reading)), Value: formatValue(name.Kind, value),
			Low: min(r.Low, r.Number), High: max(r.High, r.Number), Go: goCode(r.Reading, value),
		}
		if name.Kind == sheet.Track {
			k.Track = describeTrack(r)
		}
		if owner := owners[name]; owner != nil {
			owner.describe(&k, r.Reading, value)
		}
		if r.conflict != nil {
			n.addf("%s is declared twice, as %s and as %s. The page shows the first, and each plays its own until you change it. Give both the same default.",
				title(name), declaration(r.Reading), declaration(*r.conflict))
		}
		knobs = append(knobs, k)
	}
	return knobs
}

func describeTrack(r reading) *track {
	t := &track{Name: r.Name.Track, Holds: r.Track.Kind}
	if target := r.Track.Target; target != nil {
		t.Rest = sample(asHeld(target, target.Pack(r.rest)))
	}
	return t
}

func title(name sheet.Name) string {
	if name.Kind == sheet.Track {
		return fmt.Sprintf("The track %q of %q", name.Track, name.Name)
	}
	return fmt.Sprintf("The %s %q", name.Kind, name.Name)
}

func declaration(r sheet.Reading) string {
	switch r.Name.Kind {
	case sheet.Number:
		return fmt.Sprintf("%v (from %v to %v)", r.Number, r.Low, r.High)
	case sheet.Duration:
		return r.Duration.String()
	}
	return fmt.Sprintf("%.60q", formatValue(r.Name.Kind, defaultOf(r)))
}

// defaultOf returns the code's value.
func defaultOf(r sheet.Reading) sheet.Value {
	v := sheet.Value{Number: r.Number, Duration: r.Duration, Then: r.Then, KeyKind: r.Track.Kind}
	if r.Name.Kind == sheet.Easing {
		v.Ease = sheet.EaseOf(r.Ease)
	}
	for _, key := range clip.InOrder(r.Track.Keys) {
		shown := sheet.Key{At: key.At, Ease: sheet.EaseOf(key.Ease)}
		if r.Track.Target != nil {
			shown.Value = asHeld(r.Track.Target, key.Value)
		}
		v.Keys = append(v.Keys, shown)
	}
	return v
}

// inUse returns the value that the code gets.
func inUse(r sheet.Reading, values *sheet.Values, n *notices) sheet.Value {
	v, tuned := values.Get(r.Name)
	switch {
	case !tuned:
		return defaultOf(r)
	case r.Name.Kind == sheet.Number:
		v.Number = clamp(n, r.Name.Name, v.Number, min(r.Low, r.Number), max(r.High, r.Number))
	case !v.Suits(r.Track.Kind):
		n.addf("%s takes %s keys, and has been given %s keys. They are ignored.", title(r.Name), r.Track.Kind, v.KeyKind)
		return defaultOf(r)
	case r.Track.Target != nil:
		v.Keys = slices.Clone(v.Keys)
		for i, key := range v.Keys {
			v.Keys[i].Value = asHeld(r.Track.Target, r.Track.Target.Pack(key.Value))
		}
	}
	return v
}

// asHeld returns the shortest number that gives a track's variable the same bits: 0.1 for a float32, not 0.10000000149.
func asHeld(target clip.Target, bits uint64) float64 {
	exact := target.Unpack(bits)
	if !sheet.Finite(exact) {
		return math.Copysign(math.MaxFloat64, exact)
	}
	short, err := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', -1, 32), 64)
	if err == nil && target.Pack(short) == bits {
		return short
	}
	return exact
}

// unreadChanges returns the keys of the link that the scene has not read, sorted.
func (rs *readings) unreadChanges(l link) []string {
	unread := maps.Clone(l.changes)
	for _, r := range rs.all() {
		delete(unread, r.Name)
	}
	keys := slices.Clone(l.unknown)
	for name := range unread {
		keys = append(keys, formatKey(name))
	}
	slices.Sort(keys)
	return keys
}
