//go:build unix

package benchmarks

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/wait"
)

// BenchmarkIdleRooms reports the share of a core that 5,000 rooms under Run use, each waiting for a move.
func BenchmarkIdleRooms(b *testing.B) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		bench.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	bench.Once(b, func() map[string]float64 {
		ctx, cancel := context.WithCancel(context.Background())
		var running, ended sync.WaitGroup
		for range 5000 {
			s, move := co.New(), new(co.Signal)
			s.Start(co.Script(func(await co.Await) { await(wait.Timeout(nil, time.Hour, move.UntilFired())) }))
			running.Add(1)
			s.Post(running.Done)
			ended.Add(1)
			go func() {
				defer ended.Done()
				if err := s.Run(ctx, bench.Frame); !errors.Is(err, context.Canceled) {
					b.Errorf("Run returned %v", err)
				}
				bench.Must(b, s.Close())
			}()
		}
		defer ended.Wait()
		defer cancel()
		running.Wait()
		runtime.GC()
		before, began := cpu(), time.Now()
		time.Sleep(3 * time.Second)
		return map[string]float64{"%core": 100 * float64(cpu()-before) / float64(time.Since(began))}
	})
}
