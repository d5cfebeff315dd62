package preview

import (
	"context"
	"sync/atomic"
	"time"
)

// stuckAfter is how long a scene's code may go without finishing a frame before the page says that it is not answering.
const stuckAfter = 3 * time.Second

// A sceneLock lets one replay at a time run the scenes' code.
type sceneLock struct {
	held       chan struct{}          // has an element while the lock is held
	waiters    atomic.Int32           // counts the requests that wait for the lock, but for idle ones
	scene      atomic.Pointer[string] // the name of the holder's scene, or nil
	progressAt atomic.Int64           // when the holder last began a frame, as the time since epoch
	epoch      time.Time
	kept       keptReplay
}

func newSceneLock() *sceneLock { return &sceneLock{held: make(chan struct{}, 1), epoch: time.Now()} }

// acquire waits for the lock. An idle request is not counted as a waiter, so the holder does not stop early for it.
func (l *sceneLock) acquire(ctx context.Context, scene string, idle bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !idle {
		l.waiters.Add(1)
		defer l.waiters.Add(-1)
	}
	select {
	case l.held <- struct{}{}:
		l.noteProgress()
		l.scene.Store(&scene)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *sceneLock) release() {
	l.scene.Store(nil)
	<-l.held
}

func (l *sceneLock) hasWaiters() bool { return l.waiters.Load() > 0 }
func (l *sceneLock) noteProgress()    { l.progressAt.Store(int64(time.Since(l.epoch))) }

// stuckScene returns the name of the scene whose code is not answering, or "".
func (l *sceneLock) stuckScene() string {
	scene := l.scene.Load()
	if scene == nil || time.Since(l.epoch)-time.Duration(l.progressAt.Load()) < stuckAfter {
		return ""
	}
	return *scene
}
