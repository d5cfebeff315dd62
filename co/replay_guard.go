package co

import "fmt"

// A replayGuard refuses what a replay could not repeat. A session turns it on, since its player's progress is a tape.
type replayGuard struct {
	on        bool
	callbacks int // how many cue handlers and OnError functions are running; a replay calls those again
}

func (c controls) RequireRepeatable()           { c.s.replayGuard.on = true }
func (c controls) MustBeRepeatable(call string) { c.s.mustBeRepeatable(call) }

// mustBeRepeatable is called by each public call that changes what the tasks do.
func (s *Scheduler) mustBeRepeatable(call string) {
	if s.replayGuard.on {
		s.refuseUnrepeatable(call)
	}
}

// repeatable reports whether the caller may change the game: a replay runs it too, or nothing asks for that.
func (s *Scheduler) repeatable() bool {
	return !s.replayGuard.on || s.running != nil || s.replayGuard.callbacks > 0 || s.tapePort.applying || s.life != open
}

func (s *Scheduler) refuseUnrepeatable(call string) {
	if !s.repeatable() {
		panic(call + ": called by the host or a posted function, which a resumed session could not repeat: " +
			"call it from a task or a tape.Input, or give what the host drives a scheduler of its own")
	}
}

// callRepeatable runs a function of the user's that belongs to no task, and that a replay runs too. It returns its panic.
func (s *Scheduler) callRepeatable(f func()) error {
	s.replayGuard.callbacks++
	defer func() { s.replayGuard.callbacks-- }()
	return guard(f)
}

// mayUseChannel fails st, and returns false, if the Recv or Context that it is beginning could not be replayed.
func (s *Scheduler) mayUseChannel(st *strand) bool {
	if s.replayGuard.on {
		s.fail(st, fmt.Errorf("co: %v: a resumed session could not repeat what another goroutine does: "+
			"have the host pass it to a tape.Input, or wait for it in a tape.Once", st.wait))
	}
	return !s.replayGuard.on
}
