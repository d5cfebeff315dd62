package tween

import (
	"fmt"
	"image/color"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/owners"
)

// A Track is one row of a [Clip]. Only [Keys], [AngleKeys], [ColorKeys], [Cue], [Lasts] and [Nest] make one.
type Track interface{ clip.Sealed }

// track is embedded under a name that is not exported.
type track = clip.Seal

// Keyed is a [Track] that moves one value through its keys.
//
// It holds its first value before its first key, and its last after the last. With no keys it writes nothing.
// Of two keys at one time, it runs up to the first and goes on from the second, which makes a jump.
type Keyed[T any] struct {
	track
	pack func(T) uint64
}

// Keys returns a track for the number *p, with no keys yet. The name is what an artist sees, and what a sheet saves it by.
func Keys[T Number](name string, p *T) Keyed[T] {
	mustPoint("Keys", p)
	return numberKeys[T](clip.Track{Name: name, Kind: clip.Numbers, Target: numberTarget[T]{p}})
}

func numberKeys[T Number](t clip.Track) Keyed[T] {
	return Keyed[T]{clip.NewSeal(t), func(v T) uint64 {
		mustBeNumber("Keyed.At", v)
		return toBits(v)
	}}
}

// ColorKeys is [Keys] for a colour, which blends as in [Color].
func ColorKeys(name string, p *color.NRGBA) Keyed[color.NRGBA] {
	mustPoint("ColorKeys", p)
	return Keyed[color.NRGBA]{clip.NewSeal(clip.Track{Name: name, Kind: clip.Colors, Target: colorTarget{p}}), clip.PackColor}
}

// At returns a copy of the track with one more key: the value is v at time t, and e leads into it from the key before.
// Keys may be given in any order. A negative time or a NaN panics.
func (k Keyed[T]) At(t time.Duration, v T, e Ease) Keyed[T] {
	if k.pack == nil {
		panic("tween.Keyed.At: the zero value is not a track: make one with tween.Keys or tween.ColorKeys")
	}
	mustNotBeEarly("Keyed.At", t)
	return Keyed[T]{clip.WithKey(k.track, clip.Key{At: t, Value: k.pack(v), Ease: e}), k.pack}
}

// Cue returns a track that calls f at the given times: for a sound, a hit or a footstep.
//
// f is called once each time a play passes it going forward, at its exact instant, with the other tracks standing
// there. Cues at one time go in the order of their tracks. One that the playhead stands on is not called again, but
// for one at 0. [Clip.Seek] and [Clip.Backward] call none.
func Cue(name string, f func(), at ...time.Duration) Track {
	if f == nil {
		panic("tween.Cue: f is nil: pass the function to call")
	}
	cue := clip.Track{Name: name, Kind: clip.Cues, Call: f}
	for _, t := range at {
		mustNotBeEarly("Cue", t)
		cue.Keys = append(cue.Keys, clip.Key{At: t})
	}
	return clip.NewSeal(cue)
}

// Lasts returns a track that makes a clip at least d long, so that a loop shows its last sprite for as long as the others.
// In a sheet it is the cue track "(lasts)", which the artist may give to any clip. A negative d panics.
func Lasts(d time.Duration) Track {
	mustNotBeEarly("Lasts", d)
	return clip.WithKey(clip.NewSeal(clip.Lasts()), clip.Key{At: d})
}

// Nest returns a track that puts c under the playhead of another clip, beginning at the given time.
// So a menu whose items slide in one after another is one clip, and closes the way it came.
//
// Where several nested clips move one variable, or one clip is nested twice, the one that began last writes it, and
// before any has begun, the first to begin. A tie goes to the last argument. A track of the outer clip writes over
// the nested clips that stand before it in the arguments.
func Nest(at time.Duration, c *Clip) Track {
	mustNotBeEarly("Nest", at)
	return clip.NewSeal(clip.Track{Kind: clip.Nested, Inner: c.inside("Nest"), Offset: at})
}

func mustNotBeEarly(call string, t time.Duration) {
	if t < 0 {
		panic(fmt.Sprintf("tween.%s: the time is %v: a clip begins at 0, so pass 0 or more", call, t))
	}
}

type numberTarget[T Number] struct{ p *T }

func (t numberTarget[T]) Get() uint64               { return toBits(*t.p) }
func (t numberTarget[T]) Set(bits uint64)           { *t.p = fromBits[T](bits) }
func (t numberTarget[T]) Variable() owners.Variable { return owners.Of(t.p) }
func (numberTarget[T]) Pack(v float64) uint64       { return toBits(nearest[T](v)) }
func (numberTarget[T]) Unpack(bits uint64) float64  { return float64(fromBits[T](bits)) }

func (numberTarget[T]) Mix(a, b uint64, t float64) uint64 {
	return toBits(lerpNumber(fromBits[T](a), fromBits[T](b), t))
}

func (t numberTarget[T]) SetMix(a, b uint64, progress float64) {
	*t.p = lerpNumber(fromBits[T](a), fromBits[T](b), progress)
}

func (t numberTarget[T]) Fade(from uint64, _ float64, now uint64, weight float64) uint64 {
	return t.Mix(from, now, weight)
}

type colorTarget struct{ p *color.NRGBA }

func (t colorTarget) Get() uint64               { return clip.PackColor(*t.p) }
func (t colorTarget) Set(bits uint64)           { *t.p = clip.UnpackColor(bits) }
func (t colorTarget) Variable() owners.Variable { return owners.Of(t.p) }
func (colorTarget) Pack(v float64) uint64       { return uint64(v) }
func (colorTarget) Unpack(bits uint64) float64  { return float64(bits) }

func (colorTarget) Mix(a, b uint64, t float64) uint64 {
	return clip.PackColor(lerpColor(clip.UnpackColor(a), clip.UnpackColor(b), t))
}

func (t colorTarget) SetMix(a, b uint64, progress float64) { t.Set(t.Mix(a, b, progress)) }

func (t colorTarget) Fade(from uint64, _ float64, now uint64, weight float64) uint64 {
	return t.Mix(from, now, weight)
}
