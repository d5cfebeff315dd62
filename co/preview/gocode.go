package preview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
)

// goCode returns what "Copy as Go" gives for a knob: the code that would make v its default.
func goCode(r sheet.Reading, v sheet.Value) string {
	switch name := r.Name.Name; r.Name.Kind {
	case sheet.Number:
		return fmt.Sprintf("st.Number(%q, %v, %v, %v)", name, v.Number, r.Low, r.High)
	case sheet.Duration:
		return fmt.Sprintf("st.Duration(%q, %s)", name, goDuration(v.Duration))
	case sheet.Easing:
		return fmt.Sprintf("st.Ease(%q, %s)", name, goEase(v.Ease))
	case sheet.Color:
		return fmt.Sprintf("st.Color(%q, %s)", name, goColor(v.Number))
	}
	return goTrack(r.Track, v.Keys)
}

// goCodeInRig is goCode for a value of a rig's. One that an anim.Rig has no field for becomes a comment.
func goCodeInRig(r sheet.Reading, v sheet.Value) string {
	switch r.Name.Kind {
	case sheet.Then:
		return fmt.Sprintf("Then: %q, // in the state %q", v.Then, r.Name.Name)
	case sheet.Track:
		keys := make([]string, len(v.Keys))
		for i, key := range v.Keys {
			switch r.Track.Kind {
			case clip.Cues:
				keys[i] = fmt.Sprintf("{At: %s}", goDuration(key.At))
			case clip.Colors:
				keys[i] = fmt.Sprintf("{At: %s, Color: %s, Ease: %s}", goDuration(key.At), goColor(key.Value), goEase(key.Ease))
			default:
				keys[i] = fmt.Sprintf("{At: %s, Value: %v, Ease: %s}", goDuration(key.At), key.Value, goEase(key.Ease))
			}
		}
		return fmt.Sprintf("%q: {%s}, // in the Keys of %q", r.Name.Track, strings.Join(keys, ", "), r.Name.Name)
	}
	return fmt.Sprintf("// For the sheet: the %s %q is %s.", r.Name.Kind, r.Name.Name, formatValue(r.Name.Kind, v))
}

func goTrack(t clip.Track, keys []sheet.Key) string {
	if t.Name == clip.LastsName {
		var length time.Duration
		if len(keys) > 0 {
			length = keys[len(keys)-1].At
		}
		return fmt.Sprintf("tween.Lasts(%s)", goDuration(length))
	}
	var code strings.Builder
	for _, key := range keys {
		switch t.Kind {
		case clip.Cues:
			fmt.Fprintf(&code, ", %s", goDuration(key.At))
		case clip.Colors:
			fmt.Fprintf(&code, ".At(%s, %s, %s)", goDuration(key.At), goColor(key.Value), goEase(key.Ease))
		default:
			fmt.Fprintf(&code, ".At(%s, %v, %s)", goDuration(key.At), key.Value, goEase(key.Ease))
		}
	}
	switch {
	case t.Full != 0:
		return fmt.Sprintf("tween.AngleKeys(%q, p, %v)%s", t.Name, t.Full, &code)
	case t.Kind == clip.Cues:
		return fmt.Sprintf("tween.Cue(%q, f%s)", t.Name, &code)
	case t.Kind == clip.Colors:
		return fmt.Sprintf("tween.ColorKeys(%q, p)%s", t.Name, &code)
	}
	return fmt.Sprintf("tween.Keys(%q, p)%s", t.Name, &code)
}

func goDuration(d time.Duration) string {
	if d%time.Millisecond != 0 {
		return fmt.Sprintf("%d*time.Nanosecond", d)
	}
	return fmt.Sprintf("%d*time.Millisecond", d/time.Millisecond)
}

func goEase(e sheet.Ease) string {
	isNamed := slices.ContainsFunc(sheet.Eases, func(named sheet.Ease) bool { return named.Text == e.Text })
	if isNamed || strings.HasPrefix(e.Text, "cubic-bezier(") {
		return "tween." + strings.Replace(e.Text, "cubic-bezier", "CubicBezier", 1)
	}
	return fmt.Sprintf("must(tween.ParseEase(%q))", e.Text)
}

func goColor(packed float64) string {
	c := clip.UnpackColor(uint64(packed))
	return fmt.Sprintf("color.NRGBA{R: %d, G: %d, B: %d, A: %d}", c.R, c.G, c.B, c.A)
}
