package preview

import (
	"context"
	"sync/atomic"
	"time"
)

// patience is how long a scene's code may go without finishing a frame before the page says that it is not answering.
const patience = 3 * time.Second

// A turn is the right to run the scenes' code, which one replay has at a time.
type turn struct {
	held    chan struct{}
	waiting atomic.Int32
	scene   atomic.Pointer[string] // that of the holder
	pulse   atomic.Int64           // when the holder was last seen to get on, since epoch
	epoch   time.Time
}

func newTurn() *turn { return &turn{held: make(chan struct{}, 1), epoch: time.Now()} }

// take waits for the turn. Nobody is asked to give way to one who is idle.
func (t *turn) take(ctx context.Context, scene string, idle bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !idle {
		t.waiting.Add(1)
		defer t.waiting.Add(-1)
	}
	select {
	case t.held <- struct{}{}:
		t.beat()
		t.scene.Store(&scene)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *turn) giveBack() {
	t.scene.Store(nil)
	<-t.held
}

func (t *turn) wanted() bool { return t.waiting.Load() > 0 }
func (t *turn) beat()        { t.pulse.Store(int64(time.Since(t.epoch))) }

// stuck returns the name of the scene whose code is not answering, or "".
func (t *turn) stuck() string {
	scene := t.scene.Load()
	if scene == nil || time.Since(t.epoch)-time.Duration(t.pulse.Load()) < patience {
		return ""
	}
	return *scene
}
