package preview

import (
	"errors"
	"fmt"
	"image"
	"time"
)

const (
	rate      = 60 // frames a second
	maxSide   = 4096
	maxLength = 10 * time.Minute
	maxFrame  = int(maxLength / time.Second * rate)
)

// A Scene is an animation to look at.
type Scene struct {
	// Name is shown on the page and kept in links. One that is empty or taken gets a number.
	Name string
	// Size is that of the picture, from 1 to 4,096 pixels a side.
	Size image.Point
	// Length is at most 10 minutes. With 0, the scene lasts until its tasks and states end, so an endless one needs a Length.
	Length time.Duration
	// Setup builds fresh state and starts the tasks, at time 0. It is called again for every replay.
	Setup func(*Stage) error
}

var errEndless = errors.New("its tasks have not ended after 10 minutes: set Scene.Length")

func (s Scene) check() error {
	switch {
	case s.Setup == nil:
		return errors.New("it has no Setup: set Scene.Setup to the function that starts its tasks")
	case min(s.Size.X, s.Size.Y) < 1 || max(s.Size.X, s.Size.Y) > maxSide:
		return fmt.Errorf("its Size is %d×%d: make each side from 1 to 4,096 pixels", s.Size.X, s.Size.Y)
	case s.Length < 0 || s.Length > maxLength:
		return fmt.Errorf("its Length is %v: make it from 0 to 10 minutes", s.Length)
	}
	return nil
}

// lastFrame returns the first frame at or after the scene's Length, or the limit if it has none.
func (s Scene) lastFrame() int {
	if s.Length == 0 {
		return maxFrame
	}
	return int((s.Length*rate + time.Second - 1) / time.Second)
}

func (s Scene) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("preview: scene %q: %w", s.Name, err)
}
