package benchmarks

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// BenchmarkSkip skips 60 s of 200 tweens beside 10,000 busy tasks, against the same alone.
func BenchmarkSkip(b *testing.B) {
	beside := func(busy int) bench.Load {
		g, values := bench.Populated(b, busy, bench.Always(wait.For(testkit.EveryFrame))).NewGroup(), make([]float64, 200)
		return func() int {
			for i := range values {
				g.Play(tween.FromTo(&values[i], 0, 1, time.Minute, tween.OutQuad))
			}
			g.Skip(time.Hour)
			return 1
		}
	}
	bench.Compare(b, beside(bench.Crowd), beside(0))
}

// BenchmarkSkipADay skips a task that sleeps for a day, against one that sleeps for a second.
func BenchmarkSkipADay(b *testing.B) {
	s := bench.Populated(b, 0, nil)
	sleep := func(d time.Duration) bench.Load {
		return bench.Times(100, func() int {
			s.Play(wait.Duration(d)).Skip(48 * time.Hour)
			return 1
		})
	}
	bench.Compare(b, sleep(24*time.Hour), sleep(time.Second))
}

// savedAfter returns the save of a script that has been played for a while.
func savedAfter(b *testing.B, script wait.Instruction, d time.Duration) []byte {
	var p save.Progress
	bench.Must(b, bench.Populated(b, 1, bench.Always(save.Run(&p, script))).Tick(d))
	data, err := json.Marshal(p)
	bench.Must(b, err)
	return data
}

// loads loads a save and plays the script up to where it was.
func loads(b *testing.B, script wait.Instruction, data []byte, n int) bench.Load {
	s := bench.Populated(b, 0, nil)
	return func() int {
		for range n {
			p := new(save.Progress)
			bench.Must(b, json.Unmarshal(data, p))
			s.Play(save.Run(p, script))
		}
		s.StopAll()
		return 1
	}
}

// BenchmarkLoadALoop loads a loop that was saved after a million turns, against one saved after ten.
func BenchmarkLoadALoop(b *testing.B) {
	loop := wait.Loop(save.Timer("turn", time.Second))
	late := savedAfter(b, loop, 1e6*time.Second)
	bench.Compare(b, loads(b, loop, late, 1), loads(b, loop, savedAfter(b, loop, 10*time.Second), 1))
	b.ReportMetric(float64(len(late)), "B/save")
}

// BenchmarkLoadAndSave loads 1,000 scripts, each in the sixth of ten waves, against saving them.
func BenchmarkLoadAndSave(b *testing.B) {
	script := co.Call(func(await co.Await) {
		var answer int
		await(save.Value("answer", &answer, wait.Select(&answer, wait.Seconds(1))))
		for range 10 {
			await(save.Step("wave", wait.Sequence(save.Step("spawn", wait.Frames(0)), save.Timer("rest", time.Minute))))
		}
	})
	const played = 330 * time.Second
	all, s := make([]save.Progress, 1000), bench.Populated(b, 0, nil)
	for i := range all {
		s.Play(save.Run(&all[i], script))
	}
	bench.Must(b, s.Tick(played))
	bench.Compare(b, loads(b, script, savedAfter(b, script, played), len(all)), func() int {
		_, err := json.Marshal(all)
		bench.Must(b, err)
		return 1
	})
}

// BenchmarkRecording is a resume of each of 100 generators with a recorder, against none. A resume is
// two notes, a wake and a wait, and the two ends of a stretch of running: four events that each need the time.
func BenchmarkRecording(b *testing.B) {
	recorded := bench.Populated(b, 100, bench.Always(wait.For(testkit.EveryFrame)))
	defer cotrace.Start(recorded, 10_000).Stop()
	bench.Compare(b, bench.Times(20, bench.Ticks(b, recorded, 100)), bench.Times(20, bench.TickEach(b, 100, wait.For(testkit.EveryFrame))))
}
