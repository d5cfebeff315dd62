package anim

import (
	"slices"
	"time"

	"github.com/coframe/coframe/wait/tween"
)

// tagKeys returns the keys of a cell track that plays a tag. There are none if the sprite lacks the tag.
func (s *Sprite) tagKeys(tag string, looped bool) (keys []Key) {
	cells := s.Tags[tag]
	if len(cells) == 0 {
		return nil
	}
	if looped && isPingPong(cells) {
		cells = cells[:len(cells)-1] // the next turn shows that cell
	}
	var at time.Duration
	for _, cell := range cells {
		keys = append(keys, Key{At: at, Value: float64(cell), Ease: tween.Hold})
		at = later(at, s.Cells[cell].Duration)
	}
	// The last cell is keyed again where it ends, which gives the state its length.
	return append(keys, Key{At: at, Value: float64(cells[len(cells)-1]), Ease: tween.Hold})
}

// isPingPong reports whether the cells go somewhere and come back the same way.
func isPingPong(cells []int) bool {
	backward := slices.Clone(cells)
	slices.Reverse(backward)
	return len(cells) > 2 && cells[0] != cells[1] && slices.Equal(cells, backward)
}
