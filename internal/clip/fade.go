package clip

import (
	"math"
	"time"
)

// A fade is the beginning of a Blend, in which each track comes in from the value that its variable had.
type fade struct {
	length time.Duration
	parts  []fadedPart // one for each part of the layout, unless the length is 0
}

type fadedPart struct {
	from  uint64 // the variable's value as the play began
	jumps bool   // the track only jumps, so it is not faded
}

// begin reads the values that p fades from. One that a Yoyo covers fades from that Yoyo's home.
func (f *fade) begin(p *play) {
	if f.length == 0 {
		return
	}
	for i := range p.layout.parts {
		pt := &p.layout.parts[i]
		faded := fadedPart{jumps: onlyJumps(pt.keys)}
		p.holder.Claims[pt.variable].Write(func() { faded.from = pt.target.Get() })
		f.parts = append(f.parts, faded)
	}
}

func (f *fade) write(p *play, t time.Duration) {
	parts := p.clip.layout.parts
	for i := range parts {
		if pt := &parts[i]; pt.writes(p, t) {
			pt.set(p, f.valueAt(pt, i, t))
		}
	}
}

// valueAt returns the value of the i-th part, which is the track's own once the fade is over.
func (f *fade) valueAt(pt *part, i int, t time.Duration) uint64 {
	value := pt.valueAt(t)
	if t >= f.length || f.parts[i].jumps {
		return value
	}
	return pt.target.Fade(f.parts[i].from, pt.origin, value, float64(t)/float64(f.length))
}

// originAfter returns the value from which a part of an angle counts its revolutions in a fade. Parts that follow one another on
// a variable share one, or each could take another way round. It moves only by the whole revolutions of a jump between them.
func (pt *part) originAfter(before *part) float64 {
	first := pt.target.Unpack(pt.valueAt(pt.first))
	if before == nil || before.full != pt.full {
		return first
	}
	jump := first - before.target.Unpack(before.valueAt(pt.first))
	return before.origin + float64(pt.full*math.Round(jump/pt.full))
}

// onlyJumps reports whether a track jumps and never glides, as a sprite's does. The values between its keys mean nothing.
func onlyJumps(keys []Key) bool {
	jumps := isStepped(keys[0].Ease)
	for i, to := range keys[1:] {
		switch from := keys[i]; {
		case isStepped(to.Ease):
			jumps = true
		case from.Value == to.Value:
		case from.At == to.At:
			jumps = true
		default:
			return false
		}
	}
	return jumps
}

// isStepped reports whether an ease is level wherever it is tried. Functions cannot be
// compared, and this finds steps(), step-end and the user's own as well as Hold.
func isStepped(ease func(float64) float64) bool {
	if ease == nil {
		return false
	}
	const tries, aside, nudge = 16, 0.5137, 1e-7 // aside keeps the tries off round fractions, where steps are
	for i := range tries {
		if t := float64((float64(i) + aside) / tries); ease(t) != ease(t+nudge) {
			return false
		}
	}
	return true
}
