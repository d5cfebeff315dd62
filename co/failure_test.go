package co_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

//go:noinline
func explode() { panic(errBoom) }

type exploder struct{}

func (exploder) Next() (wait.Instruction, bool) { return wait.Frame(), true }
func (exploder) Stop()                          { explode() }

func TestAPanicEndsOneTaskAndKeepsItsStack(t *testing.T) {
	later := func(r *testkit.Rig) bool {
		if r.Frame() > 0 {
			explode()
		}
		return false
	}
	for name, step := range map[string]func(*testkit.Rig) wait.Instruction{
		"Seq":    func(*testkit.Rig) wait.Instruction { return wait.For(func(yielder) { explode() }) },
		"Script": func(*testkit.Rig) wait.Instruction { return wait.For(co.Script(func(co.Await) { explode() })) },
		"Do":     func(*testkit.Rig) wait.Instruction { return wait.Do(explode) },
		"Lazy": func(*testkit.Rig) wait.Instruction {
			return wait.Lazy(func() wait.Instruction { explode(); return wait.Frame() })
		},
		"condition": func(r *testkit.Rig) wait.Instruction { return wait.Until(func() bool { return later(r) }) },
		"Over":      func(r *testkit.Rig) wait.Instruction { return wait.Over(1e9, func(float64) { later(r) }) },
		"Stopper":   func(*testkit.Rig) wait.Instruction { return wait.Race(wait.ForMachine(exploder{}), wait.Frame()) },
		"Go": func(*testkit.Rig) wait.Instruction {
			return wait.Go(func(context.Context) error { explode(); return nil })
		},
		"defer of a stopped Script": func(*testkit.Rig) wait.Instruction {
			return wait.Race(wait.For(co.Script(func(await co.Await) { defer explode(); await(wait.Forever()) })), wait.Frame())
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t)
			other := r.Play(wait.Forever())
			task := r.Play(r.Guarded("outer", r.After(wait.Try(nil, step(r)), "never"))).Named("victim")
			err := r.Run(context.Background(), ms)

			var p *co.PanicError
			require.ErrorAs(t, err, &p)
			assert.Same(t, p, task.Err())
			assert.ErrorIs(t, err, errBoom)
			assert.ErrorContains(t, err, `task "victim"`)
			assert.Contains(t, string(p.Stack), "co_test.explode")
			assert.Regexp(t, `(?s)^panic: boom\n\npanic\(.*co_test.explode`, p.Error())
			r.Expect("outer")
			r.Frames(1)
			assert.False(t, other.Done())
		})
	}
}

func TestAPanicInADeferSkipsNoCleanUp(t *testing.T) {
	r := testkit.New(t)
	first := errors.New("first")
	task := r.Play(r.Guarded("outer", wait.All(r.Guarded("a", wait.Forever()), testkit.Deferring(explode, wait.Forever()), wait.Fail(first))))
	r.Expect("a", "outer")
	assert.ErrorIs(t, task.Err(), first)
	assert.ErrorIs(t, r.Close(), errBoom)
}

func TestTryCatchesAfterCleanUp(t *testing.T) {
	r := testkit.New(t)
	inner, outer := errors.New("stale"), errors.New("stale")
	task := r.Play(wait.Try(&outer, r.After(wait.Try(&inner, r.Guarded("around", wait.All(
		r.Guarded("sibling", wait.Forever()), r.Guarded("failing", wait.Fail(errBoom)), r.Say("never"),
	))), "goes on")))
	r.Expect("failing", "sibling", "around", "goes on")
	assert.Equal(t, []error{errBoom, nil, nil}, []error{inner, outer, task.Err()})
}

func TestAFailureUnwindsFromWhereItHappened(t *testing.T) {
	r := testkit.New(t)
	task := r.Play(wait.Try(nil, r.Guarded("parent", wait.All(r.Guarded("first", wait.Forever()),
		r.Guarded("failing", wait.Sequence(wait.Frame(), wait.Fail(errBoom))), r.Guarded("last", wait.Forever())))))
	r.TicksUntilDone(task, frame)
	r.Expect("failing", "last", "first", "parent")
}

func failing(yield yielder) { yield(wait.Fail(errBoom)) }

func TestFailuresAreReportedOnce(t *testing.T) {
	t.Run("by Tick, joined and named", func(t *testing.T) {
		r := testkit.New(t)
		r.Start(failing)
		r.Play(wait.Sequence(wait.Frame(), wait.Fail(errBoom))).Named("late")
		assert.Regexp(t, `^co: task 1, co_test.failing \(failure_test.go:\d+\): boom\nco: task "late": boom$`, r.Tick(0).Error())
	})
	t.Run("to OnError", func(t *testing.T) {
		var r *testkit.Rig
		r = testkit.New(t, co.OnError(func(task *co.Task, err error) {
			r.Note(task == nil, errors.Is(err, errBoom))
			assert.ErrorIs(t, r.Tick(0), co.ErrReentrant)
			if task != nil {
				r.Start(failing)
			}
		}))
		r.Start(failing)
		r.Post(explode)
		r.Expect()
		r.Frames(1)
		r.Expect("false true", "true true")
		require.NoError(t, r.Close())
		r.Expect("false true")
	})
	t.Run("even if OnError panics", func(t *testing.T) {
		r := testkit.New(t, co.OnError(func(*co.Task, error) { panic("handler") }))
		r.Start(failing)
		err := r.Tick(0)
		assert.ErrorIs(t, err, errBoom)
		assert.ErrorContains(t, err, "panic: handler")
	})
	t.Run("after a Close from inside a Start", func(t *testing.T) {
		r := testkit.New(t)
		r.Start(func(yielder) { _ = r.Close(); explode() })
		assert.ErrorIs(t, r.Close(), errBoom)
	})
}

func TestEndlessRecursionIsTooDeep(t *testing.T) {
	for name, body := range map[string]func(r *testkit.Rig, self wait.Instruction) wait.Instruction{
		"Seqs": func(_ *testkit.Rig, self wait.Instruction) wait.Instruction {
			return testkit.Deferring(func() {}, self)
		},
		"steps":    func(_ *testkit.Rig, self wait.Instruction) wait.Instruction { return wait.Try(nil, self) },
		"branches": func(_ *testkit.Rig, self wait.Instruction) wait.Instruction { return wait.All(self, self) },
		"starts": func(r *testkit.Rig, self wait.Instruction) wait.Instruction {
			return wait.For(func(yielder) { r.Play(self) })
		},
		"two starts": func(r *testkit.Rig, self wait.Instruction) wait.Instruction {
			return wait.Do(func() { r.Play(self); r.Play(self) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t, co.MaxDepth(2000))
			var self wait.Instruction
			self = wait.Lazy(func() wait.Instruction { return body(r, self) })
			r.Play(wait.Sequence(wait.Frame(), self))
			r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { r.Play(r.Say("others start")) })))
			assert.ErrorIs(t, r.Tick(0), co.ErrTooDeep)
			assert.Zero(t, r.Len())
			r.Expect("others start")
		})
	}
	t.Run("by default at 10,000", func(t *testing.T) {
		r, depth := testkit.New(t), 0
		var self co.Routine
		self = func(yield yielder) { depth++; yield(wait.For(self)) }
		r.Start(self)
		assert.ErrorIs(t, r.Tick(0), co.ErrTooDeep)
		assert.Equal(t, 10_000, depth)
	})
	t.Run("fires", func(t *testing.T) {
		r := testkit.New(t, co.MaxDepth(20))
		var q co.Queue[int]
		for range 30 {
			r.Play(wait.Sequence(q.Pop(nil), wait.Do(func() { q.Push(1) })))
		}
		q.Push(1)
		assert.ErrorIs(t, r.Tick(0), co.ErrTooDeep)
		assert.Equal(t, 1, q.Len(), "the value is not lost")
	})
	t.Run("but stops unwind later", func(t *testing.T) {
		r := testkit.New(t, co.MaxDepth(20))
		var last *co.Task
		for range 100 {
			last = r.Play(testkit.Deferring(last.Stop, wait.Forever()))
		}
		last.Stop()
		assert.Zero(t, r.Len())
	})
}

func TestALoopThatNeverWaitsIsARunaway(t *testing.T) {
	for name, step := range map[string]func(*testkit.Rig) wait.Instruction{
		"Loop": func(*testkit.Rig) wait.Instruction { return wait.Try(nil, wait.Loop(wait.Duration(0))) },
		"nested Seqs": func(*testkit.Rig) wait.Instruction {
			return wait.For(func(yield yielder) {
				for yield(wait.For(testkit.NoFrame)) {
				}
			})
		},
		"branches":    func(*testkit.Rig) wait.Instruction { return wait.Loop(wait.Race(wait.Forever(), wait.All())) },
		"tiny timers": func(*testkit.Rig) wait.Instruction { return wait.Loop(wait.Duration(100)) },
		"restarts": func(r *testkit.Rig) (self wait.Instruction) {
			return wait.Lazy(func() wait.Instruction {
				self = wait.Sequence(wait.Duration(1), wait.Do(func() { r.Play(self) }))
				return self
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.New(t, co.MaxSteps(1000))
			r.Play(step(r))
			assert.ErrorIs(t, r.Tick(frame), co.ErrRunaway)
			assert.Zero(t, r.Len())
		})
	}
	t.Run("but not Budget, nor a long tick", func(t *testing.T) {
		r := testkit.New(t, co.MaxSteps(10))
		r.Play(wait.Repeat(100, wait.Budget(1e12)))
		r.Play(wait.Repeat(1000, wait.Duration(ms)))
		r.Pass(1000 * ms)
		assert.Zero(t, r.Len())
	})
	t.Run("by default at a million", func(t *testing.T) {
		r := testkit.New(t)
		require.NoError(t, r.Play(wait.Repeat(1_000_000, wait.Frames(0))).Err())
		r.Play(wait.Repeat(1_000_001, wait.Frames(0)))
		assert.ErrorIs(t, r.Tick(0), co.ErrRunaway)
	})
}

func TestTickRefuses(t *testing.T) {
	r := testkit.New(t)
	assert.ErrorContains(t, r.Tick(-1), "co.Scheduler.Tick: dt is -1ns")
	assert.ErrorContains(t, r.Run(context.Background(), 0), "co.Scheduler.Run: interval is 0s")
	r.Start(func(yielder) {
		assert.ErrorIs(t, r.Tick(frame), co.ErrReentrant)
		assert.ErrorIs(t, r.Run(context.Background(), frame), co.ErrReentrant)
	})
	assert.Zero(t, r.Frame())
	assert.Zero(t, r.Now())
}

func TestWaitingAcrossSchedulersFails(t *testing.T) {
	a, b := testkit.New(t), testkit.New(t)
	var sig co.Signal
	task := a.Play(sig.UntilFired())
	for _, step := range []wait.Instruction{sig.UntilFired(), task.UntilDone(), a.UntilIdle()} {
		b.Play(step)
		assert.ErrorContains(t, b.Tick(0), "another scheduler")
	}
	task.Stop()
	b.Play(b.After(sig.UntilFired(), "woken"))
	sig.Fire()
	b.Expect("woken")
}

func TestMisusePanicsAtTheCallAndNamesIt(t *testing.T) {
	r := testkit.New(t)
	var noContext context.Context
	for name, call := range map[string]func(){
		"wait.Until": func() { wait.Until(nil) }, "wait.While": func() { wait.While(nil) },
		"wait.Custom": func() { wait.Custom(nil) }, "wait.For": func() { wait.For(nil) },
		"wait.ForMachine": func() { wait.ForMachine(nil) }, "wait.Do": func() { wait.Do(nil) },
		"wait.Lazy": func() { wait.Lazy(nil) }, "wait.Over": func() { wait.Over(1, nil) },
		"wait.Go": func() { wait.Go(nil) }, "wait.Async": func() { wait.Async[int](nil, nil) },
		"wait.Context": func() { wait.Context(noContext) }, "wait.Seconds": func() { wait.Seconds(math.NaN()) },
		"wait.Race": func() { wait.Race() }, "wait.Select": func() { wait.Select(nil) },
		"co.Start": func() { r.Start(nil) }, "co.Script": func() { co.Script(nil) },
		"co.Scheduler.Post": func() { r.Post(nil) }, "co.OnError": func() { co.OnError(nil) },
		"co.OnWake": func() { co.OnWake(nil) }, "co.MaxDepth": func() { co.MaxDepth(0) },
		"co.MaxSteps": func() { co.MaxSteps(-1) }, "co.SetScale 1": func() { r.SetScale(-1) },
		"co.SetScale 2": func() { r.SetScale(math.Inf(1)) }, "co.SetScale 3": func() { r.SetScale(math.NaN()) },
		"co.NewPlayer 1": func() { co.NewPlayer(0, func(*co.Group) {}) }, "co.NewPlayer 2": func() { co.NewPlayer(1, nil) },
		"co.Scheduler": func() { _ = new(co.Scheduler).Tick(0) }, "co.Group": func() { new(co.Group).Play(wait.Frame()) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() { assert.Contains(t, recover(), strings.Fields(name)[0]+": ") }()
			call()
		})
	}
}
