package co

// keepWorking runs the current call. It returns false if the rest must be handed over.
func (s *Scheduler) keepWorking() bool {
	for {
		if finished, panicked := s.work(); !panicked {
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
	for floor, maySwitch := s.call.floor, true; maySwitch; {
		switch st := s.running; {
		case st == floor:
			if !s.findWork() {
				return true, false
			}
		case st.fate == marked:
			s.pop()
			s.kick(st.unwinder())
		case st.phase == forked:
			s.tendBranches(st)
		case st.fate != live:
			maySwitch = s.unwindLevel(st)
		case st.phase == pending:
			s.begin(st)
		default:
			maySwitch = s.askLevel(st)
		}
	}
	return false, false
}

// findWork looks for the next strand to run, in the order of urgency. It returns false at the end of the call.
func (s *Scheduler) findWork() bool {
	c := &s.call
	switch idle := c.floor == nil; {
	case idle && s.toUnwind.head != nil:
		st := s.toUnwind.head
		s.unlink(st)
		s.kick(st)
	case idle && s.awakened.head != nil && c.kind != stopping:
		s.wakeUnlessPaused(s.awakened.head)
	case c.next < c.end:
		next := s.batch[c.next]
		if c.next++; next.valid() {
			c.visit(s, next.strand)
		}
	case c.kind == ticking:
		s.tickOn()
	case c.kind == stopping:
		c.kind = plain
	default:
		return false
	}
	return true
}
