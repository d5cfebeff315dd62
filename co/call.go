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
	kind      callKind
}

type callKind uint8

const (
	plain    callKind = iota
	stopping          // nobody is woken before the batch is through
	ticking           // the stages of a tick refill the batch
)

// enter and leave bracket everything that can run user code.
func (s *Scheduler) enter() {
	if s.calls == 0 {
		s.epoch++
		s.callBegan = time.Now()
	}
	s.calls++
}

func (s *Scheduler) leave() { s.calls-- }

// batchOf begins a batch of one strand, and returns its place.
func (s *Scheduler) batchOf(st *strand) int {
	s.batch = append(s.batch, claimOn(st))
	return len(s.batch) - 1
}

// drive makes a call for s.batch[from:], and runs it to its end.
func (s *Scheduler) drive(from int, visit func(*Scheduler, *strand), kind callKind) {
	c, outer, floor := &s.call, s.call, s.running
	c.floor, c.visit, c.next, c.end, c.kind = floor, visit, from, len(s.batch), kind
	if outer.floor == nil {
		s.overflows = 0
	}
	var caller *worker
	var callerMode workers.Mode
	if floor != nil {
		c.depth += int(max(floor.depth, 1))
		if caller = floor.worker; caller != nil {
			callerMode = caller.Suspend()
		}
	}
	s.enter()
	defer func() {
		for s.running != floor { // only when runtime.Goexit is passing through
			s.abandon(s.running)
		}
		s.dropBatch(from)
		if caller != nil {
			caller.Restore(callerMode)
		}
		s.call = outer
		if s.leave(); s.life == closing && s.calls == 0 {
			s.unreturned = s.completeClose()
		}
	}()
	if !s.keepWorking() {
		s.pool.Do(s.handOver)
	}
}

func (s *Scheduler) dropBatch(from int) {
	for i := from; i < len(s.batch); i++ { // most batches are too short for clear to pay
		s.batch[i].strand = nil
	}
	s.batch = s.batch[:from]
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
