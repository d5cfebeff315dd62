package coframe_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// These are the benchmarks of the scheduler itself. Those of features and of whole games are in package benchmarks.

const crowd = bench.Crowd

func pullAll(b *testing.B, n int, seq co.Routine) []func() (wait.Instruction, bool) {
	nexts := make([]func() (wait.Instruction, bool), n)
	stops := make([]func(), n)
	for i := range nexts {
		nexts[i], stops[i] = iter.Pull(seq)
		nexts[i]()
	}
	b.Cleanup(func() {
		for _, stop := range stops {
			stop()
		}
	})
	return nexts
}

func advanceEach(nexts []func() (wait.Instruction, bool)) bench.Load {
	return func() int {
		for _, next := range nexts {
			next()
		}
		return len(nexts)
	}
}

// bare resumes each of n iter.Pull iterators once.
func bare(b *testing.B, n int) bench.Load { return advanceEach(pullAll(b, n, testkit.EveryFrame)) }

// freshPulls makes iter.Pull iterators, and runs each to its end.
func freshPulls(seq co.Routine) bench.Load {
	return bench.Times(100, func() int {
		next, stop := iter.Pull(seq)
		for _, ok := next(); ok; _, ok = next() {
		}
		stop()
		return 1
	})
}

// twoCrowds makes a crowd of tasks and one of bare iterators, in alternate batches. Made one
// after the other, whichever came first would be up to a fifth slower, and skew the ratio.
func twoCrowds(b *testing.B, task, iterator co.Routine) (s *co.Scheduler, nexts []func() (wait.Instruction, bool)) {
	const batch = 500
	s = bench.Populated(b, 0, nil)
	for range crowd / batch {
		for range batch {
			s.Start(task)
		}
		nexts = append(nexts, pullAll(b, batch, iterator)...)
	}
	return s, nexts
}

func BenchmarkGenerators(b *testing.B) {
	s, nexts := twoCrowds(b, testkit.EveryFrame, testkit.EveryFrame)
	bench.Compare(b, bench.Ticks(b, s, crowd), advanceEach(nexts))
}

func BenchmarkScripts(b *testing.B) {
	script := co.Script(func(await co.Await) {
		for {
			await(wait.Frame())
		}
	})
	s, nexts := twoCrowds(b, script, testkit.EveryFrame)
	bench.Compare(b, bench.Ticks(b, s, crowd), advanceEach(nexts))
}

func BenchmarkFewGenerators(b *testing.B) {
	bench.Compare(b, bench.Times(20, bench.TickEach(b, 100, wait.For(testkit.EveryFrame))), bench.Times(20, bare(b, 100)))
}

func nested(depth int) wait.Instruction {
	if depth == 1 {
		return wait.For(testkit.EveryFrame)
	}
	inner := nested(depth - 1)
	return wait.For(func(yield func(wait.Instruction) bool) { yield(inner) })
}

func BenchmarkDepth32(b *testing.B) {
	for _, n := range []int{100, crowd} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			bench.Compare(b, bench.Times(crowd/n, bench.TickEach(b, n, nested(32))), bench.Times(crowd/n, bench.TickEach(b, n, nested(1))))
		})
	}
}

func BenchmarkEnterAndLeave(b *testing.B) {
	parent := func(yield func(wait.Instruction) bool) {
		for yield(wait.Frame()) {
			for range crowd {
				if !yield(wait.For(testkit.NoFrame)) {
					return
				}
			}
		}
	}
	bench.Compare(b, bench.Ticks(b, bench.Populated(b, 1, bench.Always(wait.For(parent))), crowd), freshPulls(testkit.NoFrame))
}

func BenchmarkStartAndFinish(b *testing.B) {
	const perTick = 100
	s := bench.Populated(b, 0, nil)
	s.Start(func(yield func(wait.Instruction) bool) {
		for yield(wait.Frame()) {
			for range perTick {
				s.Start(testkit.OneFrame)
			}
		}
	})
	bench.Compare(b, bench.Ticks(b, s, perTick), freshPulls(testkit.OneFrame))
}

func BenchmarkRandomTimers(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	wakes := 0
	sleeper := func(yield func(wait.Instruction) bool) {
		for yield(wait.Duration(10*time.Millisecond + time.Duration(random.Int64N(int64(490*time.Millisecond))))) {
			wakes++
		}
	}
	s, nexts := twoCrowds(b, sleeper, sleeper)
	random.Shuffle(crowd, func(i, j int) { nexts[i], nexts[j] = nexts[j], nexts[i] })
	bench.Compare(b, func() int {
		wakes = 0
		for wakes < crowd {
			bench.Must(b, s.Tick(frame))
		}
		return wakes
	}, advanceEach(nexts))
}

func BenchmarkSleepers(b *testing.B) {
	sleeper := bench.Always(wait.For(func(yield func(wait.Instruction) bool) { yield(wait.Seconds(1e9)) }))
	bench.Compare(b, bench.Times(1000, bench.Ticks(b, bench.Populated(b, 100_000, sleeper), 1)), bench.Times(1000, bench.Ticks(b, bench.Populated(b, 10, sleeper), 1)))
}

func BenchmarkMachines(b *testing.B) {
	s := bench.Populated(b, crowd, func() wait.Instruction { return wait.ForMachine(new(testkit.FrameMachine)) })
	bench.Compare(b, bench.Ticks(b, s, crowd), bare(b, crowd))
}

func BenchmarkTweens(b *testing.B) {
	s := bench.Populated(b, crowd, bench.EndlessTweens())
	bench.Compare(b, bench.Ticks(b, s, crowd), bare(b, crowd))
}

// BenchmarkReplacedTweens has 10,000 tweens of 1 to 3 s, each replaced by a new one as it ends.
func BenchmarkReplacedTweens(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	length := func() time.Duration { return time.Second + time.Duration(random.Int64N(int64(2*time.Second))) }
	ours, theirs := make([]float64, crowd), make([]float64, crowd)
	s, list := bench.Populated(b, 0, nil), make([]*bench.PlainTween, crowd)
	for i := range crowd {
		s.Play(wait.Loop(wait.Lazy(func() wait.Instruction { return tween.To(&ours[i], random.Float64(), length(), tween.InOutQuad) })))
	}
	newPlain := func(p *float64) *bench.PlainTween {
		return &bench.PlainTween{P: p, From: *p, To: random.Float64(), Length: length(), Ease: tween.InOutQuad}
	}
	for i := range list {
		list[i] = newPlain(&theirs[i])
	}
	plain := func() int {
		for i, t := range list {
			t.Elapsed += frame
			if t.Elapsed >= t.Length {
				*t.P = t.To
				list[i] = newPlain(t.P)
				continue
			}
			*t.P = t.From + (t.To-t.From)*t.Ease(float64(t.Elapsed)/float64(t.Length))
		}
		return crowd
	}
	bench.Times(600, plain)()
	bench.Times(600, bench.Ticks(b, s, crowd))()
	bench.Compare(b, bench.Ticks(b, s, crowd), plain)
	b.ReportMetric(testing.AllocsPerRun(1000, func() { s.Play(tween.To(&ours[0], 1, time.Second, nil)) }), "allocs/tween")
}

func BenchmarkGeneratorMemory(b *testing.B) {
	bench.Once(b, func() map[string]float64 {
		bare := bench.BytesEach(crowd, func() { pullAll(b, crowd, testkit.EveryFrame) })
		ours := bench.BytesEach(crowd, func() { bench.Populated(b, crowd, bench.Always(wait.For(testkit.EveryFrame))) })
		return map[string]float64{"ratio": ours / bare, "B/task": ours, "base-B/task": bare}
	})
}

type sleepingMachine struct{ naps int }

func (m *sleepingMachine) Next() (wait.Instruction, bool) {
	m.naps++
	return wait.Seconds(1), true
}

func BenchmarkMachineMemory(b *testing.B) {
	bench.Once(b, func() map[string]float64 {
		return map[string]float64{"B/task": bench.BytesEach(crowd, func() {
			bench.Populated(b, crowd, func() wait.Instruction { return wait.ForMachine(new(sleepingMachine)) })
		})}
	})
}

// BenchmarkPaused is a tick with 100,000 paused tasks of every kind, against one with 10.
func BenchmarkPaused(b *testing.B) {
	paused := func(n int) bench.Load {
		var phase co.Signal
		s := bench.Populated(b, n, bench.Always(wait.All(wait.Frame(), wait.Seconds(1), phase.UntilFired(), tween.To(new(int), 1, 1e9, nil))))
		s.Pause()
		tick := bench.Ticks(b, s, 1)
		return bench.Times(1000, func() int { phase.Fire(); return tick() })
	}
	bench.Compare(b, paused(100_000), paused(10))
}

// BenchmarkChannels is the first design that a user would otherwise write: a goroutine and two channels each.
func BenchmarkChannels(b *testing.B) {
	type coroutine struct{ resume, yielded chan struct{} }
	all := make([]coroutine, crowd)
	for i := range all {
		c := coroutine{make(chan struct{}), make(chan struct{})}
		all[i] = c
		b.Cleanup(func() { close(c.resume) })
		go func() {
			for range c.resume {
				c.yielded <- struct{}{}
			}
		}()
	}
	bench.Compare(b, func() int {
		for _, c := range all {
			c.resume <- struct{}{}
			<-c.yielded
		}
		return crowd
	}, bench.TickEach(b, crowd, wait.For(testkit.EveryFrame)))
}

type countdown struct{ left time.Duration }

func (c *countdown) KeepWaiting(dt time.Duration) bool {
	c.left -= dt
	return c.left > 0
}

// BenchmarkPollingList is the second: a list that asks every wait each frame. Here all of them sleep.
func BenchmarkPollingList(b *testing.B) {
	list := make([]wait.Waiter, crowd)
	for i := range list {
		list[i] = &countdown{1e18}
	}
	bench.Compare(b, func() int {
		list = slices.DeleteFunc(list, func(w wait.Waiter) bool { return !w.KeepWaiting(frame) })
		return 1
	}, bench.Times(100, bench.Ticks(b, bench.Populated(b, crowd, bench.Always(wait.Duration(1e18))), 1)))
}

// BenchmarkLockedThread is a tick of 100 generators from a locked thread, against one from an unlocked one.
func BenchmarkLockedThread(b *testing.B) {
	for _, mode := range []string{"HandOver", "SameThread"} {
		b.Run(mode, func(b *testing.B) {
			ask, answer := make(chan struct{}), make(chan int)
			go func() {
				runtime.LockOSThread()
				defer close(answer)
				s := co.New(map[string]co.Option{"SameThread": co.SameThread()}[mode])
				for range 100 {
					s.Start(testkit.EveryFrame)
				}
				for range ask {
					answer <- bench.Times(200, bench.Ticks(b, s, 1))()
				}
				bench.Must(b, s.Close())
			}()
			bench.Compare(b, func() int { ask <- struct{}{}; return <-answer },
				bench.Times(200, bench.Ticks(b, bench.Populated(b, 100, bench.Always(wait.For(testkit.EveryFrame))), 1)))
			close(ask)
			<-answer
		})
	}
}

// BenchmarkTwoSchedulers is a crowd split between two schedulers that tick in parallel, against all of it in one.
func BenchmarkTwoSchedulers(b *testing.B) {
	left, right := bench.Times(5, bench.TickEach(b, crowd/2, wait.For(testkit.EveryFrame))), bench.Times(5, bench.TickEach(b, crowd/2, wait.For(testkit.EveryFrame)))
	bench.Compare(b, func() int {
		other := make(chan int)
		go func() { other <- left() }()
		return right() + <-other
	}, bench.Times(5, bench.TickEach(b, crowd, wait.For(testkit.EveryFrame))))
}

type closingMachine struct{ group *co.Group }

func (closingMachine) Next() (wait.Instruction, bool) { return wait.Seconds(1), true }
func (m closingMachine) Stop()                        { m.group.Close() }

// BenchmarkGrowth is the cost for each task with 1,000,000 of them, against that with 10,000.
// At n log n the ratio is 1.5, with cache misses on top. At n² it is 100.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		name string
		work func(s *co.Scheduler, n int)
	}{
		{"StartAndClose", func(s *co.Scheduler, n int) {
			for i := range n {
				s.Play(wait.Duration(time.Duration(1 + i*7919%n)))
			}
		}},
		{"StartAndStop", func(s *co.Scheduler, n int) {
			for range n {
				s.Play(wait.Seconds(1))
			}
			for task := range s.Tasks() {
				task.Stop()
			}
		}},
		{"GroupEach", func(s *co.Scheduler, n int) {
			for range n {
				g := s.NewGroup()
				g.Play(wait.ForMachine(closingMachine{g}))
			}
		}},
		{"GroupEachWithDefer", func(s *co.Scheduler, n int) {
			s.Start(func(yielder) {
				for range n {
					g := s.NewGroup()
					g.Play(testkit.Deferring(g.Close, wait.Seconds(1)))
				}
			})
		}},
		{"PushPastPaused", func(s *co.Scheduler, n int) {
			var q co.Queue[int]
			for range n {
				s.Play(q.Pop(nil)).Pause()
			}
			s.Play(wait.Loop(q.Pop(nil)))
			for i := range n {
				q.Push(i)
			}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			perTask := func(n, rounds int) float64 {
				began := time.Now()
				for range rounds {
					s := co.New()
					c.work(s, n)
					bench.Must(b, s.Close())
				}
				return float64(time.Since(began)) / float64(n*rounds)
			}
			bench.Once(b, func() map[string]float64 {
				small, large := perTask(crowd, 20), perTask(1_000_000, 1)
				return map[string]float64{"ratio": large / small, "ns/unit": large, "base-ns/unit": small}
			})
		})
	}
}
