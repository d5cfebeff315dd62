package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// keepWorking runs the current call. It returns false if the rest must be handed over.
func (s *Scheduler) keepWorking() bool {
	for {
		finished, panicked := s.work()
		if !panicked {
			return finished
		}
	}
}

// work is the interpreter's loop. Each pass takes one step of the running strand, and looks at it afresh, since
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
			s.unwindNow(st.unwinder())
		case st.phase == forked:
			s.tendBranches(st)
		case st.phase == pending && st.fate == live:
			if st.inIdleLoop {
				st.noteInLoop()
			}
			s.begin(st)
		case st.topKind == instr.NoKind:
			s.end(st)
		default:
			// The level is called from here, since each call frame around a switch to a worker shows in the benchmarks.
			level := kinds[st.topKind].level
			var stepped bool
			if st.fate == live {
				stepped = level.next(s, st)
			} else {
				stepped = level.unwind(s, st)
			}
			if !stepped {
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
	case idle && s.toUnwind.Len() > 0:
		st := s.toUnwind.First()
		st.link.Unlink()
		s.unwindNow(st)
	case idle && s.awakened.Len() > 0 && c.mode != stopping:
		s.tryWake(s.awakened.First())
	case c.next < c.end:
		st := s.batch.Items[c.next].Waiter()
		c.next++
		if st != nil {
			c.serve(s, st)
		}
	case c.mode == ticking:
		s.tickOn()
	case c.mode == stopping:
		c.mode = serving
	default:
		return false
	}
	return true
}
