package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A message is what another goroutine sends. One with nothing in it only wakes the host.
type message struct {
	post    func()
	asyncOp *asyncOp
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
	if jobs := s.replaying.Load(); jobs != nil {
		f = jobs.notePost(f)
	}
	return s.inbox.Send(message{post: f})
}

// wakeHost runs on any goroutine, where a panic would end the process.
func (s *Scheduler) wakeHost() {
	if s.onWake == nil {
		return
	}
	if err := guard(s.onWake); err != nil {
		s.inbox.SendQuietly(message{post: func() { s.failWithoutTask("OnWake function", err) }})
	}
}

// collect empties the inbox into posts and arrivals.
func (s *Scheduler) collect() {
	s.inbox.Drain(func(m message) {
		switch e := m.asyncOp; {
		case m.post != nil:
			s.posts.Add(m.post)
		case e == nil || e.waiter.Waiter() == nil:
		case e.number == 0 || s.tapePort.admits(e):
			s.arrive(e)
		}
	})
}

func (s *Scheduler) hasPosts() bool { return s.postsRun < len(s.posts.Items) }

func (s *Scheduler) runPosts() {
	for s.hasPosts() {
		f := s.posts.Items[s.postsRun]
		s.postsRun++ // first, so that after a runtime.Goexit the others still run once
		s.runPost(f)
	}
	s.posts.Truncate(0)
	s.postsRun = 0
}

func (s *Scheduler) runPost(f func()) {
	if s.hub.Wants(hook.CallerBegan) {
		s.emitEvent(event{Kind: hook.CallerBegan, Step: instr.New(instr.Do(f), 0)})
	}
	if err := guard(f); err != nil {
		s.failWithoutTask("posted function", err)
	}
	s.emit(hook.CallerEnded, nil)
}
