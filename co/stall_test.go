package co_test

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	coiter "github.com/coframe/coframe/iter"
	"github.com/coframe/coframe/wait"
)

// A stall is code that is stuck until there has been a report.
type stall struct{ over atomic.Bool }

// spin calls busy meanwhile.
//
//go:noinline
func (s *stall) spin(busy func()) {
	for began := time.Now(); !s.over.Load() && time.Since(began) < 2*time.Second; {
		busy()
	}
}

func (s *stall) nap() { s.spin(func() { time.Sleep(time.Millisecond) }) }

// reportOf plays a scene that stalls. On a busy machine the report may come
// before the scene has reached its stuck code, so it is played again with more time.
func reportOf(t *testing.T, scene func(*testkit.Rig, *stall), opts ...co.Option) string {
	var reports []string
	for limit := 10 * time.Millisecond; limit < time.Second; limit *= 3 {
		s, came := new(stall), make(chan string, 100)
		r := testkit.New(t, append(opts, co.OnStall(limit, func(report string) {
			came <- report
			s.over.Store(true)
		}))...)
		scene(r, s)
		require.NoError(t, r.Close())
		require.NotEmpty(t, came)
		report := <-came
		if strings.Contains(report, "(*stall).spin") {
			return report
		}
		reports = append(reports, report)
	}
	require.FailNow(t, "no report has the stuck code", reports)
	return ""
}

func TestAStallNamesTheTaskAndShowsTheStuckCode(t *testing.T) {
	inStep := func(step wait.Instruction) wait.Instruction {
		return wait.Named("turn 7", wait.All(wait.Forever(), wait.Sequence(wait.Named("draw", wait.Frame()), wait.Named("shuffle", step))))
	}
	const inTask = `running: task "battle" of group "world" > "cave", step "turn 7" > "shuffle"`
	for name, stuck := range map[string]func(spin func()) wait.Instruction{
		"a coroutine": func(spin func()) wait.Instruction { return co.Call(func(co.Await) { spin() }) },
		"a Do":        wait.Do,
		"a Do in a coroutine": func(spin func()) wait.Instruction {
			return co.Call(func(await co.Await) { await(wait.Do(spin)) })
		},
		"a condition": func(spin func()) wait.Instruction {
			return wait.Until(func() bool { spin(); return true })
		},
		"a deep recursion": func(spin func()) wait.Instruction {
			return co.Call(func(co.Await) { descend(500, spin) })
		},
		"an iter.Pull":                func(spin func()) wait.Instruction { return wait.Do(pulled(spin)) },
		"an iter.Pull in a coroutine": func(spin func()) wait.Instruction { return co.Call(func(co.Await) { pulled(spin)() }) },
		"an iter.Pull in another": func(spin func()) wait.Instruction {
			return co.Call(func(co.Await) { pulled(func() { pulled(spin)() })() })
		},
		"the clean-up of an iter.Cursor": func(spin func()) wait.Instruction {
			return co.Call(func(co.Await) {
				c := coiter.NewCursor(func(yield func(int) bool) {
					defer spin()
					yield(1)
				})
				c.Next()
				c.Stop()
			})
		},
		"a scheduler that the task owns": func(spin func()) wait.Instruction {
			return co.Call(func(co.Await) {
				inner := co.New()
				inner.Start(co.Script(func(co.Await) { spin() }))
				_ = inner.Close()
			})
		},
	} {
		for thread, option := range map[string]co.Option{"handed over": {}, "on the same thread": co.SameThread()} {
			t.Run(name+", "+thread, func(t *testing.T) {
				report := reportOf(t, func(r *testkit.Rig, s *stall) {
					r.NewGroup().Named("world").NewGroup().Named("cave").Play(inStep(stuck(s.nap))).Named("battle")
					r.Frames(3)
				}, option)
				assert.Contains(t, report, "in frame 1\n"+inTask+"\n")
				assert.Contains(t, strings.Split(report, "\n\n")[1], "(*stall).spin", "the stuck goroutine comes first")
				assert.NotContains(t, report, "stuck: one of")
			})
		}
	}
}

// descend calls f from under n more calls.
func descend(n int, f func()) {
	if n == 0 {
		f()
		return
	}
	descend(n-1, f)
}

// pulled returns a function that runs f inside an iter.Pull, which is made now.
func pulled(f func()) func() {
	next, _ := iter.Pull(func(func(int) bool) { f() })
	return func() { next() }
}

// elsewhere returns the result of f, which it calls on a goroutine that then ends.
func elsewhere(f func() func()) func() {
	result := make(chan func())
	go func() { result <- f() }()
	return <-result
}

func TestAStallIsFoundWhereGoHidesTheCall(t *testing.T) {
	for name, scene := range map[string]func(r *testkit.Rig, spin func()){
		"deep below and above a tick": func(r *testkit.Rig, spin func()) {
			r.Post(func() { descend(55, spin) })
			descend(55, func() { r.Frames(1) })
		},
		"deep below and above, and then in an iter.Pull": func(r *testkit.Rig, spin func()) {
			descend(55, func() { r.Play(wait.Do(func() { descend(55, pulled(spin)) })) })
		},
		"deep below and above a coroutine's Fire": func(r *testkit.Rig, spin func()) {
			var bell co.Signal
			r.Play(wait.Sequence(bell.UntilFired(), wait.Do(func() { descend(55, spin) })))
			r.Start(co.Script(func(co.Await) { descend(55, bell.Fire) }))
		},
		"in an iter.Pull that another goroutine made": func(r *testkit.Rig, spin func()) {
			r.Play(wait.Do(elsewhere(func() func() { return pulled(spin) })))
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := reportOf(t, func(r *testkit.Rig, s *stall) { scene(r, s.nap) })
			assert.Contains(t, strings.Split(report, "\n\n")[1], "(*stall).spin")
		})
	}
}

func TestAStallSaysWhenItCannotTellTheGoroutine(t *testing.T) {
	entered, released := make(chan bool), make(chan bool)
	defer close(released)
	go descend(200, func() { stuckInAnotherRoom(entered, released) })
	<-entered
	report := reportOf(t, func(r *testkit.Rig, s *stall) {
		descend(55, func() { r.Play(wait.Do(func() { descend(55, s.nap) })) })
	})
	assert.Contains(t, report, "\nstuck: one of the first 2 goroutines, and Go does not show which\n")
}

// A stuckDisk spins at each line that begins so.
type stuckDisk struct {
	at   string
	spin func()
}

func (d stuckDisk) Write(line []byte) (int, error) {
	if strings.HasPrefix(string(line), d.at) {
		d.spin()
	}
	return len(line), nil
}

func TestEveryOutermostCallCanStall(t *testing.T) {
	for name, c := range map[string]struct {
		running string
		call    func(r *testkit.Rig, spin func())
	}{
		"Start": {"task 1", func(r *testkit.Rig, spin func()) { r.Start(co.Script(func(co.Await) { spin() })) }},
		"a post": {"no task", func(r *testkit.Rig, spin func()) {
			r.Post(spin)
			r.Frames(1)
		}},
		"a task that another wakes": {"task 1", func(r *testkit.Rig, spin func()) {
			var bell co.Signal
			r.Play(wait.Sequence(bell.UntilFired(), wait.Do(spin)))
			r.Start(co.Script(func(co.Await) { bell.Fire() }))
		}},
		"a skip": {"task 1", func(r *testkit.Rig, spin func()) {
			r.Play(wait.Sequence(wait.Seconds(9), wait.Do(spin))).Skip(time.Hour)
		}},
		"Run": {"task 1", func(r *testkit.Rig, spin func()) {
			r.Play(wait.Sequence(wait.Frame(), wait.Do(spin)))
			assert.NoError(t, r.Run(context.Background(), time.Millisecond))
		}},
		"Close": {"task 1", func(r *testkit.Rig, spin func()) {
			r.Play(testkit.Deferring(spin, wait.Forever()))
			assert.NoError(t, r.Close())
		}},
		"an input": {`input "click"`, func(r *testkit.Rig, spin func()) {
			tape.Input(tape.Record(r.Scheduler, nil), "click", func(int) {
				r.Play(wait.Frame())
				spin()
			})(1)
		}},
		"writing an input": {`input "click"`, func(r *testkit.Rig, spin func()) {
			tape.Input(tape.Record(r.Scheduler, stuckDisk{`{"input"`, spin}), "click", func(int) {})(1)
		}},
		"writing a dt": {"no task", func(r *testkit.Rig, spin func()) {
			tape.Record(r.Scheduler, stuckDisk{"[", spin})
			r.Frames(1)
		}},
		"writing a fingerprint": {"no task", func(r *testkit.Rig, spin func()) {
			tape.Record(r.Scheduler, stuckDisk{`"`, spin})
			r.Frames(1)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Contains(t, reportOf(t, func(r *testkit.Rig, s *stall) { c.call(r, s.nap) }), "running: "+c.running)
		})
	}
}

func TestAStallIsReportedOnceForEachCall(t *testing.T) {
	const limit = 5 * time.Millisecond
	reports := make(chan string, 100)
	r := testkit.New(t, co.OnStall(limit, func(report string) { reports <- report }))
	r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
		for !strings.Contains(<-reports, fmt.Sprintf("in frame %d\n", r.Frame())) {
		}
		time.Sleep(4 * limit)
		assert.Empty(t, reports)
	}))))
	r.Frames(3)
}

func TestAHostThatSleepsIsNoStall(t *testing.T) {
	const limit = 50 * time.Millisecond
	var reports atomic.Int32
	r := testkit.New(t, co.OnStall(limit, func(string) { reports.Add(1) }))
	began := time.Now()
	r.Frames(1)
	if time.Since(began) >= limit {
		t.Skip("the machine is so busy that the tick did stall")
	}
	time.Sleep(3 * limit)
	assert.Zero(t, reports.Load())
}

//go:noinline
func stuckInAnotherRoom(entered chan<- bool, released <-chan bool) {
	entered <- true
	<-released
}

func TestAStallShowsNoOtherScheduler(t *testing.T) {
	for name, within := range map[string]func(func()) func(){
		"in a coroutine":  func(f func()) func() { return f },
		"in an iter.Pull": pulled,
	} {
		t.Run(name, func(t *testing.T) {
			entered, released, closed := make(chan bool), make(chan bool), make(chan error)
			go func() {
				other := co.New()
				other.Start(co.Script(func(co.Await) { within(func() { stuckInAnotherRoom(entered, released) })() }))
				closed <- other.Close()
			}()
			<-entered
			report := reportOf(t, func(r *testkit.Rig, s *stall) {
				r.Start(testkit.EveryFrame)
				r.Start(co.Script(func(co.Await) { within(s.nap)() }))
			})
			close(released)
			require.NoError(t, <-closed)
			assert.NotContains(t, report, "stuckInAnotherRoom")
			assert.NotContains(t, report, "EveryFrame", "nor a task that is only waiting")
		})
	}
}

func TestALoopThatKeepsCallingTheSchedulerIsReported(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("one thread")
	}
	assert.Contains(t, reportOf(t, func(r *testkit.Rig, s *stall) {
		var bell co.Signal
		r.Play(wait.Loop(wait.Named("listen", bell.UntilFired()))).Named("listener")
		r.Start(co.Script(func(co.Await) {
			s.spin(func() {
				bell.Fire()
				r.Play(wait.Named("short", wait.Frame())).Named("brief").Stop()
			})
		}))
	}), "running: task ")
}

func TestAPanicInTheStallFunctionIsAFailure(t *testing.T) {
	called := make(chan bool, 1)
	s := co.New(co.OnStall(time.Millisecond, func(string) {
		select {
		case called <- true:
		default:
		}
		panic("no disk")
	}))
	s.Play(wait.Do(func() { <-called }))
	for _, posted := s.NextTick(); !posted; _, posted = s.NextTick() {
		runtime.Gosched()
	}
	assert.ErrorContains(t, s.Close(), "co: OnStall function: panic: no disk")
}

func TestCloseLeavesNoWatchdog(t *testing.T) {
	before := goleak.IgnoreCurrent()
	called, returned := make(chan bool, 100), false
	s := co.New(co.OnStall(time.Millisecond, func(string) {
		called <- true
		time.Sleep(20 * time.Millisecond)
	}))
	s.Play(wait.Do(func() { returned = <-called }))
	require.NoError(t, s.Close())
	assert.True(t, returned)
	stacks := make([]byte, 1<<20)
	assert.NotContains(t, string(stacks[:runtime.Stack(stacks, true)]), "TestCloseLeavesNoWatchdog.func1")
	goleak.VerifyNone(t, before, testkit.WasmEvents)
}

func TestOnStallRefusesBadArguments(t *testing.T) {
	assert.PanicsWithValue(t, "co.OnStall: d is 0s: pass how long a call may last, such as 5*time.Second", func() { co.OnStall(0, func(string) {}) })
	assert.Panics(t, func() { co.OnStall(time.Second, nil) })
}

func ExampleOnStall() {
	reported := make(chan string, 1)
	s := co.New(co.OnStall(300*time.Millisecond, func(report string) {
		reported <- report // a game writes it to a file
	}))
	defer func() { _ = s.Close() }()
	s.Play(wait.Sequence(wait.Frame(), wait.Named("shuffle", wait.Do(func() {
		report := <-reported // stands for an endless loop
		fmt.Println(strings.Split(report, "\n")[1])
	})))).Named("battle")
	fmt.Println(s.Tick(time.Second / 60))
	// Output:
	// running: task "battle", step "shuffle"
	// <nil>
}
