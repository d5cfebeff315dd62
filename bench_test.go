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
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// Each benchmark reports a median ratio. The two sides take turns, and each runs alone for long enough
// to have the cache to itself. See docs/performance.md.

const turnLength = 40 * time.Millisecond

const crowd = 10_000

// A load does some work, and returns how many units that was.
type load func() int

// compare reports the median of work's cost per unit over base's, and the median cost of each.
func compare(b *testing.B, work, base load) {
	b.Helper()
	runtime.GC()
	var ratios, works, bases []float64
	b.ResetTimer()
	for range max(b.N, 21) {
		w, v := nanosPerUnit(work), nanosPerUnit(base)
		ratios, works, bases = append(ratios, w/v), append(works, w), append(bases, v)
	}
	b.StopTimer()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ratios), "ratio")
	b.ReportMetric(median(works), "ns/unit")
	b.ReportMetric(median(bases), "base-ns/unit")
}

func nanosPerUnit(l load) float64 {
	l() // the other side has just had the cache
	units, began := 0, time.Now()
	for units == 0 || time.Since(began) < turnLength {
		units += l()
	}
	return float64(time.Since(began)) / float64(units)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// times does l again and again, so that reading the clock is no part of a short load.
func times(n int, l load) load {
	return func() (units int) {
		for range n {
			units += l()
		}
		return units
	}
}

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

func advanceEach(nexts []func() (wait.Instruction, bool)) load {
	return func() int {
		for _, next := range nexts {
			next()
		}
		return len(nexts)
	}
}

// bare resumes each of n iter.Pull iterators once.
func bare(b *testing.B, n int) load { return advanceEach(pullAll(b, n, testkit.EveryFrame)) }

// freshPulls makes iter.Pull iterators, and runs each to its end.
func freshPulls(seq co.Routine) load {
	return times(100, func() int {
		next, stop := iter.Pull(seq)
		for _, ok := next(); ok; _, ok = next() {
		}
		stop()
		return 1
	})
}

func populated(b *testing.B, n int, step func() wait.Instruction) *co.Scheduler {
	s := co.New()
	b.Cleanup(func() { must(b, s.Close()) })
	for range n {
		s.Play(step())
	}
	return s
}

func always(step wait.Instruction) func() wait.Instruction {
	return func() wait.Instruction { return step }
}

// ticks is one tick of s, as the given number of units.
func ticks(b *testing.B, s *co.Scheduler, units int) load {
	return func() int {
		must(b, s.Tick(frame))
		return units
	}
}

func tickEach(b *testing.B, n int, step wait.Instruction) load {
	return ticks(b, populated(b, n, always(step)), n)
}

func must(b *testing.B, err error) {
	if err != nil {
		b.Error(err)
	}
}

// twoCrowds makes a crowd of tasks and one of bare iterators, in turns. Made one
// after the other, whichever came first would be up to a fifth slower, and skew the ratio.
func twoCrowds(b *testing.B, task, iterator co.Routine) (s *co.Scheduler, nexts []func() (wait.Instruction, bool)) {
	const turn = 500
	s = populated(b, 0, nil)
	for range crowd / turn {
		for range turn {
			s.Start(task)
		}
		nexts = append(nexts, pullAll(b, turn, iterator)...)
	}
	return s, nexts
}

func BenchmarkGenerators(b *testing.B) {
	s, nexts := twoCrowds(b, testkit.EveryFrame, testkit.EveryFrame)
	compare(b, ticks(b, s, crowd), advanceEach(nexts))
}

func BenchmarkScripts(b *testing.B) {
	script := co.Script(func(await co.Await) {
		for {
			await(wait.Frame())
		}
	})
	s, nexts := twoCrowds(b, script, testkit.EveryFrame)
	compare(b, ticks(b, s, crowd), advanceEach(nexts))
}

func BenchmarkFewGenerators(b *testing.B) {
	compare(b, times(20, tickEach(b, 100, wait.For(testkit.EveryFrame))), times(20, bare(b, 100)))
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
			compare(b, times(crowd/n, tickEach(b, n, nested(32))), times(crowd/n, tickEach(b, n, nested(1))))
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
	compare(b, ticks(b, populated(b, 1, always(wait.For(parent))), crowd), freshPulls(testkit.NoFrame))
}

func BenchmarkStartAndFinish(b *testing.B) {
	const perTick = 100
	s := populated(b, 0, nil)
	s.Start(func(yield func(wait.Instruction) bool) {
		for yield(wait.Frame()) {
			for range perTick {
				s.Start(testkit.OneFrame)
			}
		}
	})
	compare(b, ticks(b, s, perTick), freshPulls(testkit.OneFrame))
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
	compare(b, func() int {
		wakes = 0
		for wakes < crowd {
			must(b, s.Tick(frame))
		}
		return wakes
	}, advanceEach(nexts))
}

func BenchmarkSleepers(b *testing.B) {
	sleeper := always(wait.For(func(yield func(wait.Instruction) bool) { yield(wait.Seconds(1e9)) }))
	compare(b, times(1000, ticks(b, populated(b, 100_000, sleeper), 1)), times(1000, ticks(b, populated(b, 10, sleeper), 1)))
}

func BenchmarkMachines(b *testing.B) {
	s := populated(b, crowd, func() wait.Instruction { return wait.ForMachine(new(testkit.FrameMachine)) })
	compare(b, ticks(b, s, crowd), bare(b, crowd))
}

func BenchmarkTweens(b *testing.B) {
	s := populated(b, crowd, func() wait.Instruction { return tween.To(new(float64), 1, 1000*time.Hour, tween.OutQuad) })
	compare(b, ticks(b, s, crowd), bare(b, crowd))
}

// A plainTween is what a tween library keeps for each.
type plainTween struct {
	p               *float64
	from, to        float64
	elapsed, length time.Duration
	ease            tween.Ease
}

// BenchmarkReplacedTweens has 10,000 tweens of 1 to 3 s, each replaced by a new one as it ends.
func BenchmarkReplacedTweens(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	length := func() time.Duration { return time.Second + time.Duration(random.Int64N(int64(2*time.Second))) }
	ours, theirs := make([]float64, crowd), make([]float64, crowd)
	s, list := populated(b, 0, nil), make([]*plainTween, crowd)
	for i := range crowd {
		s.Play(wait.Loop(wait.Lazy(func() wait.Instruction { return tween.To(&ours[i], random.Float64(), length(), tween.InOutQuad) })))
	}
	newPlain := func(p *float64) *plainTween {
		return &plainTween{p: p, from: *p, to: random.Float64(), length: length(), ease: tween.InOutQuad}
	}
	for i := range list {
		list[i] = newPlain(&theirs[i])
	}
	plain := func() int {
		for i, t := range list {
			t.elapsed += frame
			if t.elapsed >= t.length {
				*t.p = t.to
				list[i] = newPlain(t.p)
				continue
			}
			*t.p = t.from + (t.to-t.from)*t.ease(float64(t.elapsed)/float64(t.length))
		}
		return crowd
	}
	times(600, plain)()
	times(600, ticks(b, s, crowd))()
	compare(b, ticks(b, s, crowd), plain)
	b.ReportMetric(testing.AllocsPerRun(1000, func() { s.Play(tween.To(&ours[0], 1, time.Second, nil)) }), "allocs/tween")
}

// bytesEach returns the heap and stack that populate leaves in use, for each of the crowd.
func bytesEach(populate func()) float64 {
	inUse := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc + m.StackInuse)
	}
	before := inUse()
	populate()
	return (inUse() - before) / crowd
}

// once has a benchmark measure a single time, however often the runner calls it.
func once(b *testing.B, measure func() map[string]float64) {
	if measured[b.Name()] == nil {
		measured[b.Name()] = measure()
	}
	b.ReportMetric(0, "ns/op")
	for unit, value := range measured[b.Name()] {
		b.ReportMetric(value, unit)
	}
}

var measured = map[string]map[string]float64{}

func BenchmarkGeneratorMemory(b *testing.B) {
	once(b, func() map[string]float64 {
		bare := bytesEach(func() { pullAll(b, crowd, testkit.EveryFrame) })
		ours := bytesEach(func() { populated(b, crowd, always(wait.For(testkit.EveryFrame))) })
		return map[string]float64{"ratio": ours / bare, "B/task": ours, "base-B/task": bare}
	})
}

type sleepingMachine struct{ naps int }

func (m *sleepingMachine) Next() (wait.Instruction, bool) {
	m.naps++
	return wait.Seconds(1), true
}

func BenchmarkMachineMemory(b *testing.B) {
	once(b, func() map[string]float64 {
		return map[string]float64{"B/task": bytesEach(func() {
			populated(b, crowd, func() wait.Instruction { return wait.ForMachine(new(sleepingMachine)) })
		})}
	})
}

// BenchmarkPaused is a tick with 100,000 paused tasks of every kind, against one with 10.
func BenchmarkPaused(b *testing.B) {
	paused := func(n int) load {
		var phase co.Signal
		s := populated(b, n, always(wait.All(wait.Frame(), wait.Seconds(1), phase.UntilFired(), tween.To(new(int), 1, 1e9, nil))))
		s.Pause()
		tick := ticks(b, s, 1)
		return times(1000, func() int { phase.Fire(); return tick() })
	}
	compare(b, paused(100_000), paused(10))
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
	compare(b, func() int {
		for _, c := range all {
			c.resume <- struct{}{}
			<-c.yielded
		}
		return crowd
	}, tickEach(b, crowd, wait.For(testkit.EveryFrame)))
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
	compare(b, func() int {
		list = slices.DeleteFunc(list, func(w wait.Waiter) bool { return !w.KeepWaiting(frame) })
		return 1
	}, times(100, ticks(b, populated(b, crowd, always(wait.Duration(1e18))), 1)))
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
					answer <- times(200, ticks(b, s, 1))()
				}
				must(b, s.Close())
			}()
			compare(b, func() int { ask <- struct{}{}; return <-answer },
				times(200, ticks(b, populated(b, 100, always(wait.For(testkit.EveryFrame))), 1)))
			close(ask)
			<-answer
		})
	}
}

// BenchmarkTwoSchedulers is a crowd split between two schedulers that tick in parallel, against all of it in one.
func BenchmarkTwoSchedulers(b *testing.B) {
	left, right := times(5, tickEach(b, crowd/2, wait.For(testkit.EveryFrame))), times(5, tickEach(b, crowd/2, wait.For(testkit.EveryFrame)))
	compare(b, func() int {
		other := make(chan int)
		go func() { other <- left() }()
		return right() + <-other
	}, times(5, tickEach(b, crowd, wait.For(testkit.EveryFrame))))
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
					must(b, s.Close())
				}
				return float64(time.Since(began)) / float64(n*rounds)
			}
			once(b, func() map[string]float64 {
				small, large := perTask(crowd, 20), perTask(1_000_000, 1)
				return map[string]float64{"ratio": large / small, "ns/unit": large, "base-ns/unit": small}
			})
		})
	}
}
