package coebiten

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// longestDelta keeps a breakpoint or a sleeping machine from fast-forwarding the game. Scheduler.Run has the same limit.
const longestDelta = time.Second / 4

// lastUpdate is the latest Update in which Delta was called. It is global because Ebitengine runs one game in a process.
var lastUpdate struct {
	tick  int64
	began time.Time
	delta time.Duration // since the Update before it
}

// Delta returns the dt to give to a scheduler's Tick. Call it from Update. Every call in one Update gives the same result.
//
// It is 1 ÷ [ebiten.TPS] seconds. Under [ebiten.SyncWithFPS] it is the measured time since the last Update that called it,
// but at most 250 ms, and 0 at first.
func Delta() time.Duration {
	if tick, first := ebiten.Tick(), lastUpdate.began.IsZero(); first || tick != lastUpdate.tick {
		now := time.Now()
		if !first {
			lastUpdate.delta = min(now.Sub(lastUpdate.began), longestDelta)
		}
		lastUpdate.tick, lastUpdate.began = tick, now
	}
	if tps := ebiten.TPS(); tps > 0 {
		return time.Second / time.Duration(tps)
	}
	return lastUpdate.delta
}
