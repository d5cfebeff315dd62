package anim

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// UntilEnded returns an instruction that waits until the state is set and has ended, as [Animator.Playing] defines that.
// If another state is set first, it waits on. So Sequence(UntilEnded("closed"), Do(remove)) never removes a panel that
// has been reopened. It panics if the rig has no such state.
//
// A skip of only the waiting task takes the set state to its end, and calls its cues on the way.
func (a *Animator) UntilEnded(state string) wait.Instruction {
	const call = "anim.Animator.UntilEnded"
	in := a.inside(call)
	return wait.Instruction(instr.New(&endOrder{in, in.stateNamed(call, state).name}, 0))
}

// An endOrder makes a waiter each time that it runs.
type endOrder struct {
	animator *animator
	name     string
}

func (*endOrder) Kind() instr.Kind                { return instr.KindLazy }
func (o *endOrder) Describe(int64) string         { return o.animator.describe("UntilEnded", o.name) }
func (o *endOrder) Build(int64) instr.Instruction { return instr.New(&waiter{endOrder: o}, 0) }

// A waiter is one run of an UntilEnded. The animator's alarm wakes it. An alarm keeps no skip going, and does not ring
// in a skip of the task alone. So in a skip, the waiter also sets a timer on its task's clock.
type waiter struct {
	*endOrder
	runner    instr.Runner
	sleep     instr.Wakeable
	over      bool // the state has ended, even if another has been set since
	declared  bool // see declareWait
	tookFrame bool

	// In a skip of the task alone, the waiter moves the animator on: when the task's clock
	// reads deadline, the time since Set is to be target. Otherwise target is 0.
	deadline, target time.Duration
}

func (*waiter) Kind() instr.Kind { return instr.KindProgram }

// RunOn implements instr.Clocked.
func (w *waiter) RunOn(r instr.Runner) {
	x := w.animator.extras()
	w.runner, x.waiters = r, append(x.waiters, w)
}

// Release implements instr.Program.
func (w *waiter) Release() {
	x := w.animator.extra
	x.waiters = slices.DeleteFunc(x.waiters, func(other *waiter) bool { return other == w })
	w.animator.schedule()
}

func (w *waiter) stateIsSet() bool { return w.animator.route.first.name == w.name }

// Next implements instr.Program.
func (w *waiter) Next() (instr.Instruction, bool) {
	if !w.declared {
		w.declared = true
		return declareWait(w), true
	}
	a := w.animator
	a.refresh()
	if w.over = w.over || w.stateIsSet() && a.timeToEnd() == 0; w.over {
		return instr.Instruction{}, a.model.byName[w.name].endsAtOnce() && needsFrame(w.runner, &w.tookFrame)
	}
	skip, target := a.keeper.port.SkipOf(w.runner), w.target
	w.target = 0
	if skip == hook.SkippedAlone && target > 0 && w.runner.Now() >= w.deadline {
		return instr.New(instr.Do(func() { a.skipTo(target) }), 0), true
	}
	a.schedule()
	var timer time.Duration
	if now := a.group.Now(); w.stateIsSet() && skip != hook.NotSkipped {
		timer = a.timeToEnd()
		if skip == hook.SkippedAlone {
			timer = max(min(timer, a.timeToCue(now)), 1)
			w.deadline, w.target = later(w.runner.Now(), timer), later(a.sinceSet(now), timer)
		}
	}
	return instr.New(&w.sleep, int64(timer)), true
}

func (s *state) endsAtOnce() bool { return routeFrom(s).ends < instr.Short }

// skipTo moves the set state on until the given time has passed since Set.
func (a *animator) skipTo(sinceSet time.Duration) {
	if now := a.group.Now(); sinceSet > a.sinceSet(now) {
		a.burstEnds -= sinceSet - a.sinceSet(now)
		a.setAt = now - sinceSet
		a.changed()
	}
	a.catchUp()
}

// isAwaited reports whether a task is waiting for the set state to end.
func (a *animator) isAwaited() bool {
	return slices.ContainsFunc(a.extra.waiters, func(w *waiter) bool { return !w.over && w.stateIsSet() })
}

// wakeWaiters ends the waits for the set state, if that has ended.
func (a *animator) wakeWaiters() {
	if a.timeToEnd() == 0 {
		a.wake(func(w *waiter) bool {
			if w.over || !w.stateIsSet() {
				return false
			}
			w.over = true
			return true
		})
	}
}

// replanSkips follows a switch of state, after which the timers that waiters have set in a skip are wrong.
func (a *animator) replanSkips() {
	if a.extra != nil {
		a.wake(func(w *waiter) bool {
			w.target = 0
			return a.keeper.port.SkipOf(w.runner) != hook.NotSkipped
		})
	}
}

// wake chooses all of the waiters before it wakes the first, since the tasks may run at once.
func (a *animator) wake(choose func(*waiter) bool) {
	var chosen []*waiter
	for _, w := range a.extra.waiters {
		if choose(w) {
			chosen = append(chosen, w)
		}
	}
	for _, w := range chosen {
		a.keeper.port.Wake(&w.sleep)
	}
}
