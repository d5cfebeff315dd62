package benchmarks

import (
	"context"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/wait"
)

// BenchmarkSkipGrowth compares the cost for each of 5,000 things with that for each of 500. Quadratic would read 10.
func BenchmarkSkipGrowth(b *testing.B) {
	job := wait.Go(func(context.Context) error { return nil })
	sleepers := func(g *co.Group, n int) {
		for range n {
			g.Play(wait.Forever())
		}
	}
	for name, scene := range map[string]func(g *co.Group, n int){
		"TaskSkipsInAGroupSkip": func(g *co.Group, n int) {
			sleepers(g, n)
			g.Play(wait.Repeat(n, wait.Sequence(wait.Frame(), wait.Do(func() { g.Play(wait.Seconds(1)).Skip(time.Hour) }))))
		},
		"GosBesideSleepers": func(g *co.Group, n int) {
			sleepers(g, n)
			g.Play(wait.Sequence(wait.Repeat(n, job), wait.Do(g.StopAll)))
		},
		"FactorsOnOneGroup": func(g *co.Group, n int) {
			for i := range n {
				g.Play(g.ScaleDuring(1+float64(i)*1e-9, wait.Duration(time.Duration(i+1)*time.Microsecond)))
			}
		},
		"ScaledGroups": func(g *co.Group, n int) {
			subgroups := make([]*co.Group, n)
			for i := range subgroups {
				subgroups[i] = g.NewGroup()
				subgroups[i].Play(subgroups[i].ScaleDuring(2, wait.Seconds(1)))
			}
			for _, sub := range subgroups[:n/2] {
				sub.Skip(time.Hour)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			of := func(n int) bench.Load {
				s := bench.Populated(b, 0, nil)
				return func() int {
					g := s.NewGroup()
					scene(g, n)
					g.Skip(time.Hour)
					if name == "GosBesideSleepers" {
						bench.Must(b, s.Run(context.Background(), time.Nanosecond))
					}
					g.Close()
					return n
				}
			}
			bench.Compare(b, of(5000), of(500))
		})
	}
}

// BenchmarkSkipsThatWait is a tick beside 10,000 skips that wait for a goroutine, against one beside ten.
func BenchmarkSkipsThatWait(b *testing.B) {
	beside := func(n int) bench.Load {
		s := bench.Populated(b, n, bench.Always(wait.Go(func(ctx context.Context) error { <-ctx.Done(); return nil })))
		for task := range s.Tasks() {
			task.Skip(time.Hour)
		}
		return bench.Times(1000, bench.Ticks(b, s, 1))
	}
	bench.Compare(b, beside(bench.Crowd), beside(10))
}
