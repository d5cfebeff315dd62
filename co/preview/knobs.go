package preview

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/wait/tween"
)

// A knob is a value that the viewer can change, as the page needs it.
type knob struct {
	Key     string   `json:"key"` // in a link: its kind, a dot and its name
	Kind    string   `json:"kind"`
	Name    string   `json:"name"`
	Default string   `json:"default"` // as a link would have it
	Value   string   `json:"value"`
	Low     float64  `json:"low"`
	High    float64  `json:"high"`
	Curve   []sample `json:"curve,omitempty"`
	Go      string   `json:"go"` // the call that would make Value the default
}

// declare lists a knob, unless it is listed already.
func (st *Stage) declare(kind, name string, describe func() knob) {
	if !slices.ContainsFunc(st.knobs, func(k knob) bool { return k.Kind == kind && k.Name == name }) {
		k := describe()
		k.Key, k.Kind, k.Name = kind+"."+name, kind, name
		st.knobs = append(st.knobs, k)
	}
}

func clamp[T float64 | time.Duration](st *Stage, name string, v, low, high T) T {
	within := min(max(v, low), high)
	if within != v {
		st.noticef("%q is %v in the link, which is out of range. It is taken as %v.", name, v, within)
	}
	return within
}

// Number is a knob: it returns value until the viewer changes it, to something from low to high.
// The range grows to hold value. It panics if a number is not finite, or low is above high.
//
// Knobs of one kind and name are one knob. They may be read at any time in a replay, and do not change within it.
func (st *Stage) Number(name string, value, low, high float64) float64 {
	if !finite(value) || !finite(low) || !finite(high) || low > high {
		panic(fmt.Sprintf("preview.Stage.Number(%q, %v, %v, %v): pass finite numbers, with low at most high",
			name, value, low, high))
	}
	tuned, from, to := value, min(low, value), max(high, value)
	if s, ok := st.tuning["number."+name]; ok {
		tuned = clamp(st, name, s.number, from, to)
	}
	st.declare("number", name, func() knob {
		return knob{
			Default: fmt.Sprint(value), Value: fmt.Sprint(tuned), Low: from, High: to,
			Go: fmt.Sprintf("st.Number(%q, %v, %v, %v)", name, tuned, low, high),
		}
	})
	return tuned
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Duration is a knob, as [Stage.Number] is, from 0 to 10 minutes.
func (st *Stage) Duration(name string, value time.Duration) time.Duration {
	tuned := value
	if s, ok := st.tuning["duration."+name]; ok {
		tuned = clamp(st, name, s.duration, 0, maxLength)
	}
	st.declare("duration", name, func() knob {
		code := fmt.Sprintf("%d*time.Millisecond", tuned/time.Millisecond)
		if tuned%time.Millisecond != 0 {
			code = fmt.Sprintf("%d*time.Nanosecond", tuned)
		}
		return knob{
			Default: fmt.Sprint(milliseconds(value)), Value: fmt.Sprint(milliseconds(tuned)), High: milliseconds(maxLength),
			Go: fmt.Sprintf("st.Duration(%q, %s)", name, code),
		}
	})
	return tuned
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Ease is a knob, as [Stage.Number] is. The viewer picks an ease by name, or shapes a cubic Bézier.
func (st *Stage) Ease(name string, value tween.Ease) tween.Ease {
	tuned, text, code := value, "", ""
	switch s, ok := st.tuning["ease."+name]; {
	case !ok:
	case s.easeName == "":
		b := s.bezier
		b[0], b[2] = clamp(st, name, b[0], 0, 1), clamp(st, name, b[2], 0, 1)
		tuned = tween.CubicBezier(b[0], b[1], b[2], b[3])
		text = fmt.Sprintf("%v,%v,%v,%v", b[0], b[1], b[2], b[3])
		code = fmt.Sprintf("CubicBezier(%v, %v, %v, %v)", b[0], b[1], b[2], b[3])
	case find(eases, s.easeName) >= 0:
		tuned, text, code = eases[find(eases, s.easeName)].value, s.easeName, s.easeName
	default:
		st.noticef("The link gives %q the unknown ease %q. It is ignored.", name, s.easeName)
	}
	st.declare("ease", name, func() knob {
		k := knob{Default: nameOfEase(value), Value: text, Curve: curveOf(tuned), Go: fmt.Sprintf("st.Ease(%q, tween.%s)", name, code)}
		if text == "" {
			k.Value = k.Default
		}
		return k
	})
	return tuned
}

// Color is a knob, as [Stage.Number] is.
func (st *Stage) Color(name string, value color.NRGBA) color.NRGBA {
	c := value
	if s, ok := st.tuning["color."+name]; ok {
		c = s.color
	}
	st.declare("color", name, func() knob {
		hex := func(c color.NRGBA) string { return fmt.Sprintf("%x", []byte{c.R, c.G, c.B, c.A}) }
		return knob{
			Default: hex(value), Value: hex(c),
			Go: fmt.Sprintf("st.Color(%q, color.NRGBA{R: %d, G: %d, B: %d, A: %d})", name, c.R, c.G, c.B, c.A),
		}
	})
	return c
}
