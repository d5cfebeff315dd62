package co

import "github.com/coframe/coframe/internal/hook"

// keepWorking runs the current call. It returns false if the rest must be handed over.
func (s *Scheduler) keepWorking() bool {
	for {
		finished, panicked := s.work()
		if !panicked {
			return finished
		}
	}
}

// work is the interpreter's loop. Each turn takes one step of the running strand, and looks at it afresh, since
// any user code may stop, pause or wake anything. One recover serves every callback: its strand is always on top.
func (s *Scheduler) work() (finished, panicked bool) {
	defer func() {
		if finished {
			return
		}
		if value := recover(); value != nil {
			if s.running == s.call.floor {
				panic(value) // no user code was running, so the fault is the library's
			}
			s.running.Panicked(value)
			panicked = true
		}
	}()
	floor := s.call.floor
	for {
		st := s.running
		switch {
		case st == floor:
			if !s.findWork() {
				return true, false
			}
		case st.fate == marked:
			s.pop()
			s.kick(st.unwinder())
		case st.phase == forked:
			s.tendBranches(st)
		case st.phase == pending && st.fate == live:
			s.begin(st)
		default:
			if !s.stepLevel(st) {
				return false, false
			}
		}
	}
}

// findWork looks for the next strand to run, in the order of urgency. It returns false at the end of the call.
func (s *Scheduler) findWork() bool {
	c := &s.call
	idle := c.floor == nil
	if idle && c.mode != stopping {
		s.emit(hook.Settled, nil)
	}
	switch {
	case idle && s.toUnwind.head != nil:
		st := s.toUnwind.head
		s.unlink(st)
		s.kick(st)
	case idle && s.awakened.head != nil && c.mode != stopping:
		s.giveTurn(s.awakened.head)
	case c.next < c.end:
		next := s.batch.Items[c.next]
		c.next++
		if next.valid() {
			c.serve(s, next.strand)
		}
	case c.mode == ticking:
		s.tickOn()
	case c.mode == stopping:
		c.mode = plain
	default:
		return false
	}
	return true
}
