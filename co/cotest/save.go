package cotest

import (
	"testing"
	"time"

	"github.com/coframe/coframe/co"
)

// SaveEverywhere checks that a game ends the same way wherever the player saves and loads it.
//
// load builds the game from what was saved, or a new game if saved is nil. It starts the game's tasks in g, with any
// that stand in for the player, and returns the function that saves it.
//
// SaveEverywhere first plays a new game to its end, and calls check. Then it plays one afresh to frame 0, to each frame
// in which a wait ended, and to the frame before that. There it saves, closes the scheduler, loads into a new one,
// requires the end within limit, and calls check. A failure names the frame and the line, and ends the search.
func SaveEverywhere(t testing.TB, limit time.Duration, load func(g *co.Group, saved []byte) (save func() []byte), check func()) {
	t.Helper()
	const call = "cotest.SaveEverywhere"
	if load == nil || check == nil {
		panic(call + ": load or check is nil: pass both")
	}
	var save func() []byte
	begin := func(h *Harness) *co.Group {
		g := h.NewGroup()
		save = load(g, nil)
		if save == nil {
			panic(call + ": load returned nil: return the function that saves the game")
		}
		return g
	}
	everyMoment(t, call, "saved", limit, begin, func(h *Harness, _ *co.Group) {
		t.Helper()
		saved := append([]byte{}, save()...) // never nil, which would be a new game
		h.mustClose()
		loaded := newHarness(t)
		defer loaded.close()
		load(loaded.NewGroup(), saved)
		loaded.mustEnd(call, limit)
	}, check)
}
