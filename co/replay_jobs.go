package co

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/stacks"
)

// heldJobs are the jobs of a replay. Each runs again, and its result comes back when the tape says that it did.
type heldJobs struct {
	running map[uint64]*asyncOp // by number, until they are delivered or given up
	ended   map[uint64]bool     // those of them whose results are being kept back
	free    bool                // results are no longer kept back

	mu    sync.Mutex
	posts []*outsidePost
}

// An outsidePost was made by code that the scheduler was not running. It is not on the tape,
// so it may run before its tick, which it must if a job that the tape waits for is waiting for it.
type outsidePost struct {
	goroutine string
	f         func()
}

// number gives a job its place on the tape.
func (d *tapePort) number(e *asyncOp) {
	d.jobs++
	e.number = d.jobs
	if d.held != nil {
		d.held.running[e.number] = e
	}
}

// admits is asked as a numbered job comes back. It reports whether the result may arrive now.
func (d *tapePort) admits(e *asyncOp) bool {
	h := d.held
	switch {
	case h == nil:
		d.tape.JobEnded(e.number)
	case !h.free:
		h.ended[e.number] = true
		return false
	}
	d.forget(e)
	return true
}

func (d *tapePort) forget(e *asyncOp) {
	if d.held != nil {
		delete(d.held.running, e.number)
		delete(d.held.ended, e.number)
	}
}

func (d *tapePort) HoldJobs() {
	d.held = &heldJobs{running: map[uint64]*asyncOp{}, ended: map[uint64]bool{}}
	d.scheduler.replaying.Store(d.held)
}

func (d *tapePort) FreeJobs() {
	d.held.free = true
	for _, number := range slices.Sorted(maps.Keys(d.held.ended)) {
		d.release(number)
	}
}

func (d *tapePort) release(number uint64) {
	e := d.held.running[number]
	d.forget(e)
	d.scheduler.arrive(e)
}

func (d *tapePort) Deliver(number uint64, patience time.Duration) error {
	s, h := d.scheduler, d.held
	timeUp := time.NewTimer(patience)
	defer timeUp.Stop()
	if h.running[number] == nil {
		return fmt.Errorf("the Go or Async that began as number %d ended here in the recording, and is not running now", number)
	}
	for s.collect(); h.running[number] != nil; s.collect() {
		if h.ended[number] {
			d.release(number)
			break
		}
		d.runOutsidePosts()
		select {
		case <-s.inbox.Bell():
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
	if stack.Calls(instr.InWorkers) || stack.Calls(runsUserCode) {
		return f
	}
	post := &outsidePost{stack.ID(), f}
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

// runOutsidePosts leaves the host's own posts for their tick, since no job can be waiting for those.
func (d *tapePort) runOutsidePosts() {
	s, host := d.scheduler, stacks.Goroutine(debug.Stack()).ID()
	for {
		post := d.held.take(func(post *outsidePost) bool { return post.goroutine != host })
		if post == nil {
			return
		}
		s.within(func() { s.runPost(post.f) })
		s.afterCall()
	}
}
