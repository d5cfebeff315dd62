package co

import "errors"

// life is how far a scheduler is from being closed.
type life uint8

const (
	open    life = iota
	closing      // Close was called from inside, and the outermost call will complete it
	closed
)

// Close stops every task as [Group.Close] does, runs the functions that Post has accepted, and ends the
// scheduler's goroutines. It does not wait for those of wait.Go and wait.Async. It reports the failures
// that no Tick has, as Tick does.
//
// It may be called twice. Called from inside, it returns nil, and completes as the outermost call returns.
// After a runtime.Goexit in user code, such as t.Fatal, it still runs every clean-up.
func (s *Scheduler) Close() error {
	s.rootGroup().closed = true
	s.inbox.Close()
	if s.calls > 0 {
		s.life = max(s.life, closing)
		s.root.StopAll()
		return nil
	}
	defer s.applyDeferred()
	return s.completeClose()
}

func (s *Scheduler) completeClose() error {
	if s.watchdog != nil {
		defer s.watchdog.close() // the watchdog goes last, since a clean-up may stall too
	}
	s.enter()
	defer s.leave()
	s.life = closed
	s.unread.Log()
	s.root.StopAll()
	s.collect()
	s.runPosts()
	s.tweens.ForgetStopped()
	s.ordinary.arrivals.Truncate(0)
	s.skips = skips{}
	s.pool.Close()
	if s.signals != nil {
		s.signals.frame.Store(-1)
	}
	return s.report()
}

// outermost runs f as the outermost call, with the skips that it asks for. It then completes
// a Close that was called from inside, applies a tape's deferred inputs, and returns the errors of f and Close.
func (s *Scheduler) outermost(f func() error) (err error) {
	s.within(func() {
		err = f()
		s.runSkips()
	})
	if s.life == closing {
		err = errors.Join(err, s.completeClose())
	}
	s.applyDeferred()
	return err
}
