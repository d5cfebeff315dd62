package anim

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/wait/tween"
)

// A curve is the keys that one state has for one channel.
type curve struct {
	index       int // of the channel
	channel     *channel
	keys        []clip.Key // at least one, in order; each value is the bits of a float64
	first, last float64    // its values at 0 and at its end
	travels     bool       // its track ends on another value than it begins with, in this channel or another
	cuts        bool       // its first key's ease is Hold, so it begins exactly as keyed
}

// mixer blends two keys as a clip does those of a float64.
var mixer clip.Mixer = clip.Open(tween.Keys("", new(float64))).Target

// addCurves adds a curve for each channel of a track, if it has keys.
func (s *state) addCurves(t track, keys []clip.Key) {
	if len(keys) == 0 {
		return
	}
	from := len(s.curves)
	if t.kind == clip.Numbers {
		s.addCurve(t.first, keys)
	} else {
		for i := range 3 {
			levels := slices.Clone(keys)
			for j, key := range keys {
				levels[j].Value = math.Float64bits(splitColor(key.Value)[i])
			}
			s.addCurve(t.first+i, levels)
		}
	}
	added := s.curves[from:]
	travels := slices.ContainsFunc(added, func(c curve) bool { return c.first != c.last })
	for i := range added {
		added[i].travels = travels
	}
}

func (s *state) addCurve(index int, keys []clip.Key) {
	c := curve{index: index, channel: &s.model.channels[index], keys: keys, cuts: isHold(keys[0].Ease)}
	c.first, c.last = c.valueAt(0), c.valueAt(never)
	s.curves, s.glides = append(s.curves, c), s.glides || !c.channel.jumps
}

// isHold tries the ease at a few points, since functions cannot be compared. So it also knows CSS's step-end.
func isHold(ease tween.Ease) bool {
	return ease != nil && ease(0.3) == 0 && ease(0.7) == 0 && ease(1-1e-6) == 0
}

func (c *curve) valueAt(t time.Duration) float64 {
	if c.channel.jumps {
		next := sort.Search(len(c.keys), func(i int) bool { return c.keys[i].At > t })
		return math.Float64frombits(c.keys[max(next-1, 0)].Value)
	}
	return c.channel.clamp(math.Float64frombits(clip.ValueAt(c.keys, mixer, t)))
}

// end returns the time of the last key.
func (c *curve) end() time.Duration { return c.keys[len(c.keys)-1].At }

// varies reports whether any two keys differ.
func (c *curve) varies() bool {
	return slices.ContainsFunc(c.keys, func(key clip.Key) bool { return key.Value != c.keys[0].Value })
}
