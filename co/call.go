package co

import (
	"time"

	"github.com/coframe/coframe/internal/workers"
)

// A call is one entry into the interpreter: a tick, a start, a stop or a fire. Calls nest when user code makes them.
//
// All of its progress is kept here and in the strands, not on Go's stack. So
// it can be left at any point, by a panic or for a hand-over, and taken up again.
type call struct {
	floor *strand // what was running when it began
	depth int     // of all that is running below it
	// visit is given each valid claim in batch[next:end], and may put its strand on the stack.
	visit     func(*Scheduler, *strand)
	next, end int
	stopping  bool // nobody is to be woken before the batch is through
	ticking   bool // the batch is refilled by the stages of a tick
}

// enter and leave bracket everything that can run user code.
func (s *Scheduler) enter() {
	if s.calls == 0 {
		s.epoch++
		s.callBegan = time.Now()
	}
	s.calls++
}

func (s *Scheduler) leave() { s.calls-- }

// visit runs a call for one strand.
func (s *Scheduler) visit(st *strand, visit func(*Scheduler, *strand)) {
	s.batch = append(s.batch, claimOn(st))
	s.drive(call{visit: visit, next: len(s.batch) - 1})
}

// drive runs c, whose batch is all of s.batch from c.next on, to its end.
func (s *Scheduler) drive(c call) {
	s.interpret(c)
	if s.life == closing && s.calls == 0 {
		s.unreturned = s.completeClose()
	}
}

func (s *Scheduler) interpret(c call) {
	c.floor, c.end = s.running, len(s.batch)
	var caller *worker
	var callerMode workers.Mode
	if s.call.floor == nil {
		s.overflows = 0
	}
	if c.floor != nil {
		c.depth = s.call.depth + int(max(c.floor.depth, 1))
		if caller = c.floor.worker; caller != nil {
			callerMode = caller.Suspend()
		}
	}
	outer := s.call
	s.call = c
	s.enter()
	defer func() {
		for s.running != c.floor { // only when runtime.Goexit is passing through
			s.abandon(s.running)
		}
		s.dropBatch(c.next)
		if caller != nil {
			caller.Restore(callerMode)
		}
		s.call = outer
		s.leave()
	}()
	if !s.keepWorking() {
		s.pool.Do(s.handOver)
	}
}

func (s *Scheduler) dropBatch(from int) {
	clear(s.batch[from:])
	s.batch = s.batch[:from]
}

// keepWorking runs the current call. It returns false if the rest must be handed over.
func (s *Scheduler) keepWorking() bool {
	for {
		if finished, panicked := s.work(); !panicked {
			return finished
		}
	}
}

// work is the interpreter's loop. Its one recover serves every callback, since a callback's strand is always on top.
func (s *Scheduler) work() (finished, panicked bool) {
	defer func() {
		if value := recover(); value != nil {
			if s.running == s.call.floor {
				panic(value) // no user code was running, so the fault is the library's
			}
			s.running.Panicked(value)
			panicked = true
		}
	}()
	for c := &s.call; ; {
		idle := c.floor == nil
		switch {
		case s.running != c.floor:
			if !s.advance(s.running) {
				return false, false
			}
		case idle && s.toUnwind.head != nil:
			st := s.toUnwind.head
			s.unlink(st)
			s.kick(st)
		case idle && s.awakened.head != nil && !c.stopping:
			s.wakeUnlessPaused(s.awakened.head)
		case c.next < c.end:
			next := s.batch[c.next]
			if c.next++; next.valid() {
				c.visit(s, next.strand)
			}
		case c.stopping:
			c.stopping = false
		case !c.ticking:
			return true, false
		default:
			s.tickOn()
		}
	}
}

// tooDeep reports whether the current call has no room to run a strand.
func (s *Scheduler) tooDeep() bool { return s.call.depth >= s.maxDepth }

// push ends the wait of st, if any, and makes it the running strand.
func (s *Scheduler) push(st *strand) {
	s.leaveWait(st)
	if below := s.running; below != nil {
		below.buried = true
		s.buried = append(s.buried, below)
	}
	s.running = st
}

func (s *Scheduler) pop() {
	last := len(s.buried) - 1
	if last < 0 {
		s.running = nil
		return
	}
	s.running, s.buried[last] = s.buried[last], nil
	s.running.buried, s.buried = false, s.buried[:last]
}

func (s *Scheduler) onStack(st *strand) bool { return st == s.running || st.buried }
