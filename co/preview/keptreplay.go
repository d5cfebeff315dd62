package preview

import (
	"context"
	"errors"
	"time"
)

// keepFor is how long the replay of a tape stays open with no request for it.
const keepFor = 10 * time.Minute

// A keptReplay is the replay of a tape that has been left open for a request of a later frame. Only the holder of the scene lock uses it.
type keptReplay struct {
	replay *replay
	expiry *time.Timer
}

// replayFrom is replay for a use that needs no frame before the given one. It goes on with the replay that
// was kept, if that is of the same variant and is not past that frame. It keeps the replay of a tape.
func (v variant) replayFrom(ctx context.Context, frame int, use func(*replay) error) (err error) {
	if err := v.acquire(ctx); err != nil {
		return err
	}
	defer v.lock.release()
	r := v.lock.kept.replay
	isResumed := r != nil && r.key == v.key && r.frame <= frame
	if isResumed {
		v.lock.takeKept()
		r.variant, r.ctx = v, ctx
	} else {
		r = v.newReplay(ctx, ignoreReadings{})
	}
	defer func() {
		if r.tape != nil && (err == nil || errors.Is(err, ctx.Err())) { // a request is dropped only between two ticks
			v.lock.keep(r)
		} else {
			err = errors.Join(err, r.close())
		}
	}()
	if !isResumed {
		if err := r.begin(); err != nil {
			return err
		}
	}
	return guard(func() error { return use(r) })
}

func (l *sceneLock) keep(r *replay) {
	l.kept = keptReplay{r, time.AfterFunc(keepFor, func() {
		_ = l.acquire(context.Background(), r.scene.Name, true) // it fails only if the context ends
		defer l.release()
		if l.kept.replay == r {
			l.closeKept()
		}
	})}
}

// takeKept returns the replay that was kept, or nil, and keeps it no longer.
func (l *sceneLock) takeKept() *replay {
	kept := l.kept
	if kept.replay != nil {
		kept.expiry.Stop()
	}
	l.kept = keptReplay{}
	return kept.replay
}

func (l *sceneLock) closeKept() {
	if r := l.takeKept(); r != nil {
		_ = r.close() // the timeline's own replay has reported a clean-up that fails
	}
}
