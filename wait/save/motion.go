package save

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// A motion is a progress.SavedMotion in a file.
type motion struct {
	Of     string        `json:"of,omitempty"`
	From   string        `json:"from,omitempty"`
	To     string        `json:"to,omitempty"`
	With   string        `json:"with,omitempty"`
	Holds  string        `json:"holds,omitempty"`
	Length time.Duration `json:"length,omitempty,string"`
	Moved  time.Duration `json:"moved,omitempty,string"`
	Lost   bool          `json:"lost,omitempty"`
	LostY  bool          `json:"lostY,omitempty"`
	Over   bool          `json:"over,omitempty"`
}

func storeMotion(m progress.SavedMotion) motion {
	return motion{
		Of: m.Of, From: m.From, To: m.To, With: m.With, Holds: m.Holds,
		Length: m.Length, Moved: m.MovedAt, Lost: m.Lost[0], LostY: m.Lost[1], Over: m.Over,
	}
}

func (m motion) restore() (progress.Motion, error) {
	if m.Length < 0 || m.Moved < 0 {
		return progress.Motion{}, fmt.Errorf("the motion %q has a negative time", m.Of)
	}
	return progress.RestoreMotion(progress.SavedMotion{
		Course: instr.Course{Of: m.Of, From: m.From, To: m.To, With: m.With},
		Holds:  m.Holds, Length: m.Length, MovedAt: m.Moved, Lost: [2]bool{m.Lost, m.LostY}, Over: m.Over,
	}), nil
}
