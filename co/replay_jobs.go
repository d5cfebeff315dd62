package co

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/stacks"
)

// heldJobs are the jobs of a replay. Each runs again, and its result comes back when the tape says that it did.
type heldJobs struct {
	running map[uint64]*asyncOp // the jobs by number, until each is delivered or its wait is stopped
	ended   map[uint64]bool     // the numbers of the running jobs whose results are being kept back
	free    bool                // the replay has diverged, so results are no longer kept back

	mu    sync.Mutex     // guards posts, which any goroutine adds to
	posts []*outsidePost // oldest first
}

// An outsidePost is a post that may come from another goroutine than the game's.
//
// A job may post a function and wait until that has run. The replay, in turn, waits for the job before it begins the tick
// that would run the post. So such posts are run during that wait. The game's own posts must keep their place in the tick.
type outsidePost struct {
	goroutine string // the ID of the one that posted
	own       bool   // that goroutine has turned out to be the scheduler's owner
	f         func()
}

// number gives a job its place on the tape.
func (p *tapePort) number(e *asyncOp) {
	p.jobs++
	e.number = p.jobs
	if p.held != nil {
		p.held.running[e.number] = e
	}
}

// admits is asked as a numbered job comes back. It reports whether the result may arrive now.
func (p *tapePort) admits(e *asyncOp) bool {
	h := p.held
	switch {
	case h == nil:
		p.tape.JobEnded(e.number)
	case !h.free:
		h.ended[e.number] = true
		return false
	}
	p.forget(e)
	return true
}

func (p *tapePort) forget(e *asyncOp) {
	if p.held != nil {
		delete(p.held.running, e.number)
		delete(p.held.ended, e.number)
	}
}

func (p *tapePort) HoldJobs() {
	p.held = &heldJobs{running: map[uint64]*asyncOp{}, ended: map[uint64]bool{}}
	p.scheduler.replaying.Store(p.held)
}

func (p *tapePort) FreeJobs() {
	p.held.free = true
	for _, number := range slices.Sorted(maps.Keys(p.held.ended)) {
		p.release(number)
	}
}

func (p *tapePort) SwitchTo(recorder hook.Tape) {
	s, h := p.scheduler, p.held
	p.tape, p.held = recorder, nil
	s.replaying.Store(nil)
	for _, number := range slices.Sorted(maps.Keys(h.ended)) {
		s.inbox.SendQuietly(message{asyncOp: h.running[number]}) // so that the recorder notes it in the tick that it arrives in
	}
}

// release lets a result that was kept back arrive.
func (p *tapePort) release(number uint64) {
	e := p.held.running[number]
	p.forget(e)
	p.scheduler.arrive(e)
}

func (p *tapePort) Deliver(number uint64, patience time.Duration) error {
	s, h := p.scheduler, p.held
	timeUp := time.NewTimer(patience)
	defer timeUp.Stop()
	if h.running[number] == nil {
		return fmt.Errorf("the Go or Async that began as number %d ended here in the recording, and is not running now", number)
	}
	for s.collect(); h.running[number] != nil; s.collect() {
		if h.ended[number] {
			p.release(number)
			break
		}
		p.runOutsidePosts()
		select {
		case <-s.inbox.Ready():
		case <-timeUp.C:
			if e := h.running[number]; e != nil {
				st := e.waiter.Waiter()
				return fmt.Errorf("%v of %s ended here in the recording, and has not after %v", st.wait, st.task.label(), patience)
			}
		}
	}
	return nil
}

// notePost runs on the goroutine that posts f. It returns what to leave in the inbox.
func (h *heldJobs) notePost(f func()) func() {
	stack := stacks.Goroutine(debug.Stack())
	if stack.Calls(instr.InWorkers) { // a coroutine, or the scheduler's own goroutine
		return f
	}
	post := &outsidePost{goroutine: stack.ID(), f: f}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posts = append(h.posts, post)
	return func() {
		if h.take(func(other *outsidePost) bool { return other == post }) != nil {
			f()
		}
	}
}

// take removes the oldest post that is wanted, if there is one.
func (h *heldJobs) take(wanted func(*outsidePost) bool) *outsidePost {
	h.mu.Lock()
	defer h.mu.Unlock()
	i := slices.IndexFunc(h.posts, wanted)
	if i < 0 {
		return nil
	}
	post := h.posts[i]
	if i == 0 {
		h.posts[0], h.posts = nil, h.posts[1:]
	} else {
		h.posts = slices.Delete(h.posts, i, i+1)
	}
	return post
}

// keepOwnPosts is called by the scheduler's owner. It marks the posts of the owner's goroutine as the game's own, so they
// wait for their tick. Each tick ends with it, since another goroutine may be the owner by the next.
func (h *heldJobs) keepOwnPosts() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.posts) == 0 {
		return
	}
	owner := stacks.Goroutine(debug.Stack()).ID()
	for _, post := range h.posts {
		post.own = post.own || post.goroutine == owner
	}
}

// runOutsidePosts runs, ahead of their tick, the posts that a job may be waiting for.
func (p *tapePort) runOutsidePosts() {
	s := p.scheduler
	for {
		p.held.keepOwnPosts()
		post := p.held.take(func(post *outsidePost) bool { return !post.own })
		if post == nil {
			return
		}
		s.within(func() { s.runPost(post.f) })
		s.afterCall()
	}
}
