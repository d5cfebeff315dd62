package tune

import (
	"fmt"
	"image/color"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tween"
)

// A Sheet holds saved values by kind and name. Each method returns the saved value, or else the default that it is given.
//
// A nil or zero Sheet gives every default. Any goroutine may read a sheet, and reading allocates nothing, but for Clip.
// So read a value where it is used, and a change shows at once. A Sheet must not be copied.
type Sheet sheet.Sheet

// Parse reads a sheet's file. An error names the line and the cause.
func Parse(data []byte) (*Sheet, error) {
	values, err := sheet.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("tune.Parse: %w", err)
	}
	return (*Sheet)(sheet.New(values, nil)), nil
}

func (s *Sheet) inside() *sheet.Sheet { return (*sheet.Sheet)(s) }

// Number returns a number from low to high. The range grows to hold the default, and a saved value outside it is clamped.
// It panics if an argument is not finite, or low is above high.
func (s *Sheet) Number(name string, value, low, high float64) float64 {
	if !sheet.Finite(value) || !sheet.Finite(low) || !sheet.Finite(high) || low > high {
		panic(fmt.Sprintf("tune.Sheet.Number(%q, %v, %v, %v): pass finite numbers, with low at most high", name, value, low, high))
	}
	saved, ok := s.inside().Read(sheet.Reading{Name: sheet.Name{Kind: sheet.Number, Name: name}, Number: value, Low: low, High: high})
	if !ok {
		return value
	}
	return min(max(saved.Number, min(low, value)), max(high, value))
}

// Duration returns a duration. A saved one is never negative.
func (s *Sheet) Duration(name string, value time.Duration) time.Duration {
	if saved, ok := s.inside().Read(sheet.Reading{Name: sheet.Name{Kind: sheet.Duration, Name: name}, Duration: value}); ok {
		return saved.Duration
	}
	return value
}

// Ease returns an ease.
func (s *Sheet) Ease(name string, value tween.Ease) tween.Ease {
	if saved, ok := s.inside().Read(sheet.Reading{Name: sheet.Name{Kind: sheet.Easing, Name: name}, Ease: value}); ok {
		return saved.Ease.Func
	}
	return value
}

// Color returns a colour.
func (s *Sheet) Color(name string, value color.NRGBA) color.NRGBA {
	packed := float64(clip.PackColor(value))
	if saved, ok := s.inside().Read(sheet.Reading{Name: sheet.Name{Kind: sheet.Color, Name: name}, Number: packed}); ok {
		return clip.UnpackColor(uint64(saved.Number))
	}
	return value
}

// Clip is tween.NewClip, with the saved keys for each track that the sheet has under the same name and kind.
// The keys in the code are the default, and a saved track with no keys has none.
//
// Clips of one name share their keys, so make one for each object, and animate offsets and not positions.
// After a [Sheet.Watch] has loaded new keys, a clip takes them up when it next begins to play, or seeks.
// A playhead that was at its end then stays at its end.
func (s *Sheet) Clip(name string, tracks ...tween.Track) *tween.Clip {
	c := clip.New("tune.Sheet.Clip", name, s.inside(), tracks)
	if listener := s.inside().Listener(); listener != nil {
		for _, sealed := range tracks {
			if track := clip.Open(sealed); track.Kind != clip.Nested {
				listener.Read(sheet.Reading{Name: sheet.Name{Kind: sheet.Track, Name: name, Track: track.Name}, Track: track})
			}
		}
		listener.Built(name, c)
	}
	return (*tween.Clip)(c)
}
