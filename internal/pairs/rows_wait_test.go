package pairs_test

import (
	"context"
	"time"

	"github.com/coframe/coframe/wait"
)

func (rows) Frames() []row {
	return []row{
		leaf("wait.Frame", tickCount, plainWait, func(*world) wait.Instruction { return wait.Frame() }),
		leaf("wait.Frames", tickCount, plainWait, func(*world) wait.Instruction { return wait.Frames(12) }),
		leaf("wait.Frames of none", atOnce, noWait, func(*world) wait.Instruction { return wait.Frames(0) }),
		leaf("wait.FrameDelta", tickCount, plainWait, sumOfDeltas),
		leaf("wait.Unscaled from the middle of a nanosecond", tickCount, plainWait, func(w *world) wait.Instruction {
			return wait.Sequence(wait.Frames(2), wait.Unscaled(sumOfDeltas(w)))
		}),
		leaf("wait.EndOfTick", lastStage, plainWait, func(*world) wait.Instruction { return wait.EndOfTick() }),
		leaf("wait.Budget", tickCount, plainWait, func(*world) wait.Instruction { return wait.Budget(0) }),
		leaf("wait.Budget to spare", atOnce, plainWait, func(*world) wait.Instruction { return wait.Budget(time.Hour) }),
	}
}

func sumOfDeltas(w *world) wait.Instruction {
	var dt time.Duration
	add := wait.Lazy(func() wait.Instruction { // a saved script may not repeat a Do
		w.Result += int(dt)
		return wait.Sequence()
	})
	return wait.Repeat(11, wait.Sequence(wait.FrameDelta(&dt), add))
}

func (rows) Time() []row {
	return []row{
		leaf("wait.Duration", timer, plainWait, func(*world) wait.Instruction { return wait.Duration(length) }),
		leaf("wait.Duration of none", atOnce, noWait, func(*world) wait.Instruction { return wait.Duration(0) }),
		leaf("wait.Seconds", timer, plainWait, func(*world) wait.Instruction { return wait.Seconds(length.Seconds()) }),
		leaf("wait.Forever", neverAlone, plainWait, func(*world) wait.Instruction { return wait.Forever() }),
		leaf("wait.Over", timer, plainWait, func(w *world) wait.Instruction {
			return wait.Over(length, func(p float64) { w.X = 100 * p })
		}),
	}
}

// A stopwatch is a Waiter that is open from when it is first asked until it ends or is stopped.
type stopwatch struct {
	*world
	waited  time.Duration
	release func()
}

func (s *stopwatch) KeepWaiting(dt time.Duration) bool {
	if s.release == nil {
		s.release = s.hold()
	}
	s.waited += dt
	s.X = s.waited.Seconds()
	if s.waited >= length {
		s.release()
	}
	return s.waited < length
}

func (s *stopwatch) Stop() { s.release() }

func (rows) Conditions() []row {
	return []row{
		leaf("wait.Until", poll, plainWait, func(w *world) wait.Instruction {
			w.later(w.getReady)
			return wait.Until(func() bool { return w.Ready })
		}),
		leaf("wait.Until true", atOnce, plainWait, func(*world) wait.Instruction { return wait.Until(func() bool { return true }) }),
		leaf("wait.While", poll, plainWait, func(w *world) wait.Instruction {
			w.later(w.getReady)
			return wait.While(func() bool { return !w.Ready })
		}),
		leaf("wait.Custom", poll, plainWait, func(w *world) wait.Instruction { return wait.Custom(&stopwatch{world: w}) }),
	}
}

func (rows) Goroutines() []row {
	return []row{
		leaf("wait.Go", realWork, plainWait, func(w *world) wait.Instruction { return w.work(wait.Go) }),
		leaf("wait.Async", realWork, plainWait, func(w *world) wait.Instruction {
			return w.work(func(f func(context.Context) error) wait.Instruction {
				return wait.Async(&w.Result, func(ctx context.Context) (int, error) { return 7, f(ctx) })
			})
		}),
		leaf("wait.Recv", poll, plainWait, func(w *world) wait.Instruction {
			ch := make(chan int, 1)
			w.later(func() { ch <- 7 })
			return wait.Recv(&w.Result, nil, ch)
		}),
		leaf("wait.Context", poll, plainWait, func(w *world) wait.Instruction {
			ctx, cancel := context.WithCancel(context.Background())
			w.later(cancel)
			return wait.Context(ctx)
		}),
	}
}

func (rows) Steps() []row {
	beat := func(w *world) wait.Instruction { return wait.Sequence(wait.Duration(length/3), wait.Do(w.say("beat"))) }
	return []row{
		leaf("wait.Do", atOnce, effect, func(w *world) wait.Instruction { return wait.Do(w.say("done")) }),
		leaf("wait.Fail with no error", atOnce, noWait, func(*world) wait.Instruction { return wait.Fail(nil) }),
		leaf("wait.Sequence of nothing", atOnce, noWait, func(*world) wait.Instruction { return wait.Sequence() }),
		leaf("wait.All of nothing", atOnce, noWait, func(*world) wait.Instruction { return wait.All() }),
		leaf("wait.Repeat of beats", lastTimer, unsavable, func(w *world) wait.Instruction { return wait.Repeat(3, beat(w)) }),
		leaf("wait.Loop", neverAlone, plainWait, func(w *world) wait.Instruction { return wait.Loop(beat(w)) }),
		leaf("wait.For of frames", tickCount, plainWait, func(w *world) wait.Instruction {
			return wait.For(func(yield func(wait.Instruction) bool) {
				defer w.hold()()
				for n := 0; n < 12 && yield(wait.Frame()); n++ {
					w.Result++
				}
			})
		}),
	}
}

// A oneStepMachine is open from its step until it ends or is stopped.
type oneStepMachine struct {
	*world
	step    wait.Instruction
	release func()
}

func (m *oneStepMachine) Next() (step wait.Instruction, more bool) {
	if m.release != nil {
		m.release()
		return step, false
	}
	m.release = m.hold()
	return m.step, true
}

func (m *oneStepMachine) Stop() {
	if m.release != nil {
		m.release()
	}
}

func (rows) Levels() []row {
	type step = wait.Instruction
	return []row{
		wrapper("wait.Named", isItsStep, noChoice, playsInSkips, named),
		wrapper("wait.Unscaled", isItsStep, noChoice, playsInSkips, unscaled),
		wrapper("wait.Lazy", isItsStep, noChoice, playsInSkips, func(_ *world, s step) step {
			return wait.Lazy(func() step { return s })
		}),
		wrapper("wait.Sequence", hasOwnEnd, noChoice, playsInSkips, func(_ *world, s step) step { return wait.Sequence(s) }),
		wrapper("wait.Repeat", hasOwnEnd, noChoice, playsInSkips, func(_ *world, s step) step { return wait.Repeat(1, s) }),
		wrapper("wait.For", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step {
			return wait.For(func(yield func(step) bool) {
				defer w.hold()()
				yield(s)
			})
		}),
		wrapper("wait.ForMachine", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step {
			return wait.ForMachine(&oneStepMachine{world: w, step: s})
		}),
		wrapper("wait.Skippable", isItsStep, noChoice, playsInSkips, func(_ *world, s step) step {
			return wait.Skippable(time.Hour, wait.Forever(), s)
		}),
		wrapper("wait.Try", hasOwnEnd, choice, playsInSkips, func(w *world, s step) step { return wait.Try(&w.caught, s) }),
		wrapper("wait.UnlessSkipped", hasOwnEnd, choice, leftOutOfSkips, func(_ *world, s step) step { return wait.UnlessSkipped(s) }),
	}
}

func (rows) Forks() []row {
	type step = wait.Instruction
	return []row{
		wrapper("wait.All", hasOwnEnd, noChoice, playsInSkips, func(_ *world, s step) step { return wait.All(s, wait.Frames(0)) }),
		wrapper("wait.Race", hasOwnEnd, choice, playsInSkips, func(_ *world, s step) step { return wait.Race(s, wait.Forever()) }),
		wrapper("wait.Select", hasOwnEnd, choice, playsInSkips, func(_ *world, s step) step {
			return wait.Select(nil, wait.Forever(), s, wait.Forever())
		}),
		wrapper("wait.Timeout", hasOwnEnd, choice, playsInSkips, func(_ *world, s step) step { return wait.Timeout(nil, time.Hour, s) }),
		leaf("wait.Timeout that runs out after a wait", lastTimer, plainWait, func(w *world) step {
			return wait.Sequence(wait.Duration(length/5), wait.Timeout(&w.Ready, length*4/5, wait.Forever()))
		}),
	}
}

func named(_ *world, step wait.Instruction) wait.Instruction { return wait.Named("the row", step) }

func unscaled(_ *world, step wait.Instruction) wait.Instruction { return wait.Unscaled(step) }
