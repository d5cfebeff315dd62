package benchmarks

import (
	"testing"
	"time"

	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// BenchmarkLoopingClips compares a track of 2,000 looping clips of six tracks with a tween that never ends.
func BenchmarkLoopingClips(b *testing.B) {
	const clips, tracks = 2000, 6
	length := time.Second
	looping := bench.Populated(b, clips, func() wait.Instruction {
		length += time.Second / (2 * clips) // so that they do not all end in one frame
		var rows []tween.Track
		values := new([tracks]float64)
		for i := range values {
			rows = append(rows, tween.Keys("v", &values[i]).At(0, 0, nil).At(length/3, 5, tween.OutQuad).At(length, 0, tween.InQuad))
		}
		return wait.Loop(tween.NewClip(rows...).FromStart())
	})
	tweens := bench.Populated(b, clips*tracks, bench.EndlessTweens())
	bench.Compare(b, bench.Ticks(b, looping, clips*tracks), bench.Ticks(b, tweens, clips*tracks))
}
