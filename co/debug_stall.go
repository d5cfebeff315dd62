package co

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// OnStall has f called when one call into the scheduler, such as a Tick, has lasted d: for an endless loop, a deadlock
// or a blocking read. A tick under Run is such a call, and so is a tape's input. A host that sleeps between ticks is no stall.
//
// f runs on another goroutine, once for that call, while it is still stuck. So it must not touch the game, nor call the
// scheduler but through Post. The report is text. It names the running task, its groups and its steps, and has the stack of the
// stuck code, also inside an iter.Pull, and then the stacks that led to it. A panic in f is a failure with no task.
// Close waits for f to return.
//
// The report leaves out other goroutines where Go shows enough to tell them apart. Go prints only the ends of a very deep
// stack, and does not say who waits for an iter.Pull. If several goroutines may be the stuck one, the report has each, and says so.
//
// It costs next to nothing until a call stalls. Under js/wasm, which has one thread, a loop that never blocks
// keeps f from running. It panics unless d is above 0.
func OnStall(d time.Duration, f func(report string)) Option {
	if d <= 0 {
		panic(fmt.Sprintf("co.OnStall: d is %v: pass how long a call may last, such as 5*time.Second", d))
	}
	if f == nil {
		panic("co.OnStall: f is nil: pass a function, or leave the option out")
	}
	return Option{func(s *settings) { s.stallAfter, s.onStall = d, f }}
}

// watchStalls has f called as OnStall does, beside any function that is there already. No call may be under way.
func (s *Scheduler) watchStalls(d time.Duration, f func(report string)) {
	if s.watchdog == nil {
		s.watchdog = newWatchdog(s)
	}
	s.watchdog.alarms = append(s.watchdog.alarms, &alarm{limit: d, onStall: f})
}

// setName writes the name of a task or a group, which a stall's report may be reading from another goroutine.
func (s *Scheduler) setName(name *string, to string) {
	if s.watchdog != nil {
		s.watchdog.mu.Lock()
		defer s.watchdog.mu.Unlock()
	}
	*name = to
}

// A watchdog detects, from a timer's goroutine, a call into the scheduler that has lasted too long.
// A call only records when it began, which is cheap.
type watchdog struct {
	scheduler *Scheduler
	alarms    []*alarm // Only the scheduler's owner uses this list.
	nesting   int      // nesting counts the calls and inputs that are under way. Only the scheduler's owner uses it.

	call  atomic.Uint64 // call goes up as an outermost call begins and again as it ends, so it is odd during a call.
	began atomic.Int64  // began is when the latest outermost call began, as a duration since processBegan.

	// mu guards the fields below, and the names of tasks and groups.
	mu     sync.Mutex
	checks sync.WaitGroup // checks counts the settings of a timer whose check has not returned.
	closed bool
	input  string                 // input is the name of the tape's input that is being applied, or "".
	steps  map[*strand][]openStep // steps has the named steps that each strand is inside, outermost first.
}

// An alarm is one function that wants to hear of stalls, with its own limit and timer.
// The first call that finds the timer unset sets it. So it is set about once in each limit, and never while the host sleeps.
type alarm struct {
	limit   time.Duration
	onStall func(report string)
	armed   atomic.Bool // armed is true while the timer is set.

	// The watchdog's mu guards these.
	timer    *time.Timer
	reported uint64 // reported is the watchdog's count of calls at the last stall, so that each stall is reported once.
}

// An openStep is the watchdog's copy of a named level, since another goroutine cannot safely read a strand's own levels.
type openStep struct {
	depth int
	name  string
}

// newWatchdog returns a watchdog with the alarm of the OnStall option, if there is one.
func newWatchdog(s *Scheduler) *watchdog {
	w := &watchdog{scheduler: s, steps: map[*strand][]openStep{}}
	if s.onStall != nil {
		w.alarms = []*alarm{{limit: s.stallAfter, onStall: s.onStall}}
	}
	s.hub.Observe(hook.Entered|hook.Left, w.followStep)
	return w
}

// followStep keeps w.steps up to date as a strand enters or leaves a level.
func (w *watchdog) followStep(e event) {
	step, named := e.Step.Op().(instr.NamedStep)
	if !named {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	st := e.Strand.(*strand)
	switch steps := w.steps[st]; {
	case e.Kind == hook.Entered:
		w.steps[st] = append(steps, openStep{e.Depth, step.StepName()})
	case len(steps) == 0 || steps[len(steps)-1].depth != e.Depth:
	case len(steps) == 1:
		delete(w.steps, st)
	default:
		w.steps[st] = steps[:len(steps)-1]
	}
}

// enter and leave bracket a call or a tape's input. Only the outermost of them is timed.
func (w *watchdog) enter(now time.Duration) {
	w.nesting++
	if w.nesting > 1 {
		return
	}
	w.began.Store(int64(now))
	w.call.Add(1)
	for _, a := range w.alarms {
		if !a.armed.Load() {
			w.arm(a, a.limit)
		}
	}
}

func (w *watchdog) leave() {
	w.nesting--
	if w.nesting == 0 {
		w.call.Add(1)
	}
}

func (w *watchdog) enterInput(name string) {
	w.locked(func() { w.input = name })
	w.enter(time.Since(processBegan))
}

func (w *watchdog) leaveInput() {
	w.leave()
	w.locked(func() { w.input = "" })
}

func (w *watchdog) locked(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

// arm sets an alarm's timer, unless it is set already.
func (w *watchdog) arm(a *alarm, in time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed && !a.armed.Swap(true) {
		w.checks.Add(1)
		a.timer = time.AfterFunc(in, func() { w.check(a) })
	}
}

// check reports the current call if it has stalled, or else sets the timer for when it would. It runs on the timer's goroutine.
func (w *watchdog) check(a *alarm) {
	defer w.checks.Done()
	s := w.scheduler
	a.armed.Store(false) // This comes first, so that a call which begins after the load below sets the timer itself.
	call := w.call.Load()
	lasted := time.Since(processBegan) - time.Duration(w.began.Load())
	switch {
	case call%2 == 0:
	case lasted < a.limit:
		w.arm(a, a.limit-lasted)
	case w.markReported(a, call):
		report := w.report(lasted)
		if w.call.Load() != call { // The call has ended meanwhile, so the report describes other code.
			return
		}
		if err := guard(func() { a.onStall(report) }); err != nil {
			s.inbox.Send(message{post: func() { s.failWithoutTask("OnStall function", err) }})
		}
	}
}

// markReported records that a call is being reported, and returns false if it had been already.
func (w *watchdog) markReported(a *alarm, call uint64) (first bool) {
	w.locked(func() { first, a.reported = call > a.reported, max(call, a.reported) })
	return first
}

// close stops the timers, and waits for the checks that are under way, which include the user's function.
func (w *watchdog) close() {
	w.locked(func() {
		w.closed = true
		for _, a := range w.alarms {
			if a.timer != nil && a.timer.Stop() {
				w.checks.Done()
			}
		}
	})
	w.checks.Wait()
}
