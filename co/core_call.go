package co

import (
	"time"

	"github.com/coframe/coframe/internal/labels"
	"github.com/coframe/coframe/internal/workers"
)

// A call is one entry into the interpreter: a tick, a start, a stop or a fire. Calls nest when user code makes them.
//
// All of its progress is kept here and in the strands, not on Go's stack. So
// it can be left at any point, by a panic or for a hand-over, and taken up again.
type call struct {
	floor *strand // the strand that was running when the call began, or nil
	depth int     // the nesting of all that is running below the call, which counts toward MaxDepth
	// serve is given the strand of each handle in batch[next:end] that is not stale, and may put it on the stack.
	serve     func(*Scheduler, *strand)
	next, end int
	mode      callMode
	nested    bool // floor was itself started or woken by a running strand
}

type callMode uint8

const (
	serving  callMode = iota // the batch is all that there is to do
	stopping                 // a StopAll: no waiter is woken until the whole batch has unwound
	ticking                  // the stages of a tick refill the batch
)

// enter and leave bracket everything that can run user code.
func (s *Scheduler) enter() {
	if s.calls == 0 {
		s.countAfresh()
		if s.watchdog != nil {
			s.watchdog.enter(s.callBegan)
		}
		if s.labelling.recorders > 0 {
			s.labelling.host = labels.Current()
		}
	}
	s.calls++
}

func (s *Scheduler) leave() {
	s.calls--
	s.disturbed = true
	if s.watchdog != nil && s.calls == 0 {
		s.watchdog.leave()
	}
}

// countAfresh begins again the wall time that a Budget measures, and the count of steps toward MaxSteps.
func (s *Scheduler) countAfresh() {
	s.epoch++
	s.callBegan = time.Since(processBegan)
}

// processBegan is the origin of wall times. time.Since reads only the monotonic clock, and so takes half as long as time.Now.
var processBegan = time.Now()

// within runs f as one call into the scheduler, so that what f asks for waits until f has returned.
func (s *Scheduler) within(f func()) {
	s.enter()
	defer s.leave()
	f()
}

// afterCall does what waits for the outermost call to end: skips, a Close from inside, and a tape's inputs.
func (s *Scheduler) afterCall() {
	if s.calls > 0 {
		return
	}
	if s.skips.any() {
		s.within(s.runSkips)
	}
	if s.life == closing {
		s.unreturned = s.completeClose()
	}
	s.applyDeferred()
}

// batchOf begins a batch of one strand, and returns the index at which the batch begins.
func (s *Scheduler) batchOf(st *strand) int {
	s.batch.Add(st.link.Handle())
	return len(s.batch.Items) - 1
}

// drive makes a call that serves the batch from the given index on, and runs that call to its end.
func (s *Scheduler) drive(from int, serve func(*Scheduler, *strand), mode callMode) {
	s.driveWith(nil, from, serve, mode)
}

// driveWith is drive, but first serves a new strand if one is given. To put that strand in the batch would cost a start 3%.
func (s *Scheduler) driveWith(first *strand, from int, serve func(*Scheduler, *strand), mode callMode) {
	c, outer, floor := &s.call, s.call, s.running
	c.floor, c.serve, c.next, c.end, c.mode, c.nested = floor, serve, from, len(s.batch.Items), mode, outer.floor != nil
	var caller *worker
	var callerMode workers.Mode
	if floor != nil {
		c.depth += int(max(floor.depth, 1))
		caller = floor.worker
	}
	if caller != nil {
		callerMode = caller.Suspend()
	}
	s.enter()
	defer func() {
		for s.running != floor { // only when runtime.Goexit is passing through
			s.abandon(s.running)
		}
		if len(s.batch.Items) > from {
			s.batch.Truncate(from)
		}
		if caller != nil {
			caller.Restore(callerMode)
		}
		s.call = outer
		s.leave()
	}()
	if first != nil {
		serve(s, first)
	}
	if !s.keepWorking() {
		s.handOverRest()
	}
}

// handOverRest has the pool's goroutine run the rest of the current call.
func (s *Scheduler) handOverRest() {
	if s.labelling.recorders > 0 { // without this, the caller's goroutine would keep the labels of the task that it was running
		defer s.labelsOf(s.call.floor).Apply()
	}
	s.pool.Do(s.handOver)
}
