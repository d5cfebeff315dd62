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
// scheduler but through Post. The report is text. It names the running task and its steps, and has the stack of the
// stuck code, and of no other scheduler's. A panic in f is a failure with no task. Close waits for f to return.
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

// A watchdog looks from another goroutine for a call that has stalled. A call only notes when it began.
// The timer is set by the first call that finds it unset, so about once in each d, and never while the host sleeps.
type watchdog struct {
	scheduler *Scheduler
	open      int // calls and inputs; only the owner uses it

	call  atomic.Uint64 // counts up as a call begins and as it ends, so it is odd during one
	began atomic.Int64  // of that call, since processBegan
	armed atomic.Bool

	// mu guards all below, and the names of tasks.
	mu       sync.Mutex
	timer    *time.Timer
	looking  sync.WaitGroup // for each setting of the timer, until its function has returned
	closed   bool
	reported uint64 // the last call that was
	input    string
	steps    map[*strand][]openStep
}

// An openStep is a copy of a named level. A strand's own levels cannot be read safely from another goroutine.
type openStep struct {
	depth int
	name  string
}

func newWatchdog(s *Scheduler) *watchdog {
	w := &watchdog{scheduler: s, steps: map[*strand][]openStep{}}
	s.hub.Observe(hook.Entered|hook.Left, w.followStep)
	return w
}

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

// enter and leave bracket a call or an input. Only the outermost counts.
func (w *watchdog) enter(now time.Duration) {
	w.open++
	if w.open > 1 {
		return
	}
	w.began.Store(int64(now))
	w.call.Add(1)
	if !w.armed.Load() {
		w.arm(w.scheduler.stallAfter)
	}
}

func (w *watchdog) leave() {
	w.open--
	if w.open == 0 {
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

func (w *watchdog) arm(in time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed && !w.armed.Swap(true) {
		w.looking.Add(1)
		w.timer = time.AfterFunc(in, w.look)
	}
}

// look runs on the timer's goroutine.
func (w *watchdog) look() {
	defer w.looking.Done()
	s := w.scheduler
	w.armed.Store(false) // first, so that a call which is missed below sets the timer itself
	call := w.call.Load()
	lasted := time.Since(processBegan) - time.Duration(w.began.Load())
	switch {
	case call%2 == 0:
	case lasted < s.stallAfter:
		w.arm(s.stallAfter - lasted)
	case w.handle(call):
		report := w.report(lasted)
		if w.call.Load() != call { // it has ended meanwhile, so the report is of something else
			return
		}
		if err := guard(func() { s.onStall(report) }); err != nil {
			s.inbox.Send(message{post: func() { s.failWithoutTask("OnStall function", err) }})
		}
	}
}

// handle reports whether the call has yet to be reported.
func (w *watchdog) handle(call uint64) (first bool) {
	w.locked(func() { first, w.reported = call > w.reported, max(call, w.reported) })
	return first
}

// close returns when nothing of the watchdog's is running.
func (w *watchdog) close() {
	w.locked(func() {
		w.closed = true
		if w.timer != nil && w.timer.Stop() {
			w.looking.Done()
		}
	})
	w.looking.Wait()
}
