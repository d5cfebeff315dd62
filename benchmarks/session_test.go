package benchmarks

import (
	"testing"
	"time"

	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/internal/testkit"
)

// BenchmarkSession has BenchmarkGame's load in a session with a folder, against the same with no session.
// Each of the 15 hits of a frame is an input, and the kept state is one number.
func BenchmarkSession(b *testing.B) {
	b.Run("Frame", func(b *testing.B) { compareGames(b, gameInSession, scriptedGame(nil)) })
	b.Run("CatchUp", compareCatchUp)
}

// openGame plays the battle that newWorld returns. Its result makes a frame.
func openGame(b *testing.B, dir string, newWorld func() *battle) (*session.Session, func()) {
	var w *battle
	var hit func(enemy int)
	s, err := session.Open(session.Options{Dir: dir}, func(c *session.Chapter) error {
		w = newWorld()
		if err := c.Keep(&w.strikes); err != nil {
			return err
		}
		hit = tape.Input(c.Tape, "hit", func(enemy int) { w.enemies[enemy].hit.Fire() })
		for _, e := range w.enemies {
			c.Start(w.script(e))
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { bench.Must(b, s.Close()) })
	return s, func() {
		bench.Must(b, s.Tick(bench.Frame))
		w.hitSome(hit)
	}
}

func gameInSession(b *testing.B, w *battle) func() {
	_, oneFrame := openGame(b, b.TempDir(), func() *battle { return w })
	return oneFrame
}

// compareCatchUp takes turns: one Tick of the catch-up, and then as many frames of the bare game.
// It also reports how much the heap of both has grown in the second half of the catch-up.
func compareCatchUp(b *testing.B) {
	bench.Once(b, func() map[string]float64 {
		const frames = 6000
		dir := b.TempDir()
		s, oneFrame := openGame(b, dir, newBattle)
		for range frames {
			oneFrame()
		}
		bench.Must(b, s.Close())

		bareFrame := scriptedGame(nil)(b, newBattle())
		s, _ = openGame(b, dir, newBattle)
		var ratios []float64
		playUntil := func(behind int64) (heap int64) {
			for s.Behind() > behind {
				from, began := s.Frame(), time.Now()
				bench.Must(b, s.Tick(0))
				took, began := time.Since(began), time.Now()
				for range s.Frame() - from {
					bareFrame()
				}
				ratios = append(ratios, float64(took)/float64(time.Since(began)))
			}
			return testkit.LiveHeap()
		}
		halfway := playUntil(frames / 2)
		growth := playUntil(0) - halfway
		return map[string]float64{"ratio": bench.Median(ratios), "B-grown/frame": float64(growth) / (frames / 2)}
	})
}
