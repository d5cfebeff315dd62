package benchmarks

import (
	"bufio"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/bench"
)

// BenchmarkWatching is BenchmarkGame's frame with each thing that a shipped game leaves on, against the same with none.
func BenchmarkWatching(b *testing.B) {
	b.Run("Recorder", func(b *testing.B) { compareGames(b, scriptedGame(withRecorder), scriptedGame(nil)) })
	b.Run("Tape", func(b *testing.B) { compareGames(b, scriptedGame(withTape), scriptedGame(nil)) })
	b.Run("OnStall", func(b *testing.B) {
		compareGames(b, scriptedGame(nil, co.OnStall(time.Second, func(string) {})), scriptedGame(nil))
	})
}

func withRecorder(b *testing.B, s *co.Scheduler, hit func(enemy int)) func(enemy int) {
	b.Cleanup(cotrace.Start(s, 10_000).Stop)
	return hit
}

func withTape(b *testing.B, s *co.Scheduler, hit func(enemy int)) func(enemy int) {
	file, err := os.Create(filepath.Join(b.TempDir(), "game.tape"))
	bench.Must(b, err)
	t := tape.Record(s, bufio.NewWriter(file))
	b.Cleanup(func() {
		bench.Must(b, t.Err())
		bench.Must(b, file.Close())
	})
	return tape.Input(t, "hit", hit)
}
