package co

import "slices"

// A message is what another goroutine sends. One with nothing in it only wakes the host.
type message struct {
	post   func()
	errand *errand
}

// Post has f run by the scheduler's owner. It is the one method that any goroutine may call at any time.
//
// If Post returns true, f runs exactly once: in the next Tick, after its timers, or else at the end of Close, on
// the goroutine that called them. A panic in f is reported as a failure with no task. After Close it returns false.
func (s *Scheduler) Post(f func()) bool {
	if f == nil {
		panic("co.Scheduler.Post: f is nil: pass the function to run")
	}
	s.rootGroup()
	return s.inbox.Send(message{post: f})
}

// wakeHost runs on any goroutine, where a panic would end the process.
func (s *Scheduler) wakeHost() {
	if s.onWake == nil {
		return
	}
	if err := guard(s.onWake); err != nil {
		s.inbox.Leave(message{post: func() { s.failWithoutTask("OnWake function", err) }})
	}
}

// collect empties the inbox into posts and arrivals, and leaves only the arrivals that need a tick.
func (s *Scheduler) collect() {
	messages := s.inbox.Take(s.spareInbox)
	for _, m := range messages {
		if m.post != nil {
			s.posts = append(s.posts, m.post)
		} else if m.errand != nil {
			s.arrivals = append(s.arrivals, m.errand.waiter)
		}
	}
	clear(messages)
	s.spareInbox = messages[:0]
	s.arrivals = slices.DeleteFunc(s.arrivals, s.dismissArrival)
}

func (s *Scheduler) runPosts() {
	// Each is taken off first, so that after a runtime.Goexit the others still run once.
	all := s.posts
	for i, f := range all {
		all[i], s.posts = nil, all[i+1:]
		if err := guard(f); err != nil {
			s.failWithoutTask("posted function", err)
		}
	}
	s.posts = all[:0]
}
