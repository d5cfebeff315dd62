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
// requires the end within limit, and calls check. A failure ends the search. It names the frame, the line, and the
// first step at which the loaded game left the path of the one that was played straight through.
//
// That is a whole play for each frame of a game that is always moving. So under go test -short it tries 64 of the
// frames, the same ones each time, and logs that it has. Up to half are frames in which a step began or ended.
//
// Every task must end. Leave out endless ones, such as a camera that follows, or race them against the script's UntilDone.
func SaveEverywhere(t testing.TB, limit time.Duration, load func(g *co.Group, saved []byte) (save func() []byte), check func()) {
	t.Helper()
	const call = "cotest.SaveEverywhere"
	if load == nil || check == nil {
		panic(call + ": load or check is nil: pass both")
	}
	var save func() []byte
	var latest *stepLog
	begin := func(h *Harness) *co.Group {
		latest = logSteps(h)
		g := h.NewGroup()
		save = load(g, nil)
		if save == nil {
			panic(call + ": load returned nil: return the function that saves the game")
		}
		return g
	}
	s := search{t: t, call: call, verb: "saved", limit: limit, begin: begin, check: check}
	frames := s.playThrough()
	played := latest
	if all := len(frames); short() && all > sampleSize {
		frames = sample(frames, played.frames)
		t.Logf("%s: under -short it tries a sample of %d of the %d moments, drawn with seed %d", call, len(frames), all, sampleSeed)
	}
	s.interruptAt(frames, func(h *Harness, _ *co.Group) {
		t.Helper()
		expected := played.after(latest)
		saved := append([]byte{}, save()...) // never nil, which would be a new game
		h.mustClose()
		loaded := newHarness(t)
		defer loaded.close()
		taken := logSteps(loaded)
		defer func() { s.where += taken.departure(expected) }() // also if the loaded game fails t
		load(loaded.NewGroup(), saved)
		loaded.mustEnd(call, limit)
	})
}
