package cotest

import (
	"time"

	"github.com/coframe/coframe/internal/hook"
)

// tickWhile reports whether busy became false within limit.
func (h *Harness) tickWhile(limit time.Duration, busy func() bool) (ended bool) {
	h.t.Helper()
	var err error
	play := func() { ended, err = h.playWhile(limit, busy) }
	if h.private { // a private harness gets no posts, which would have to run on the test's goroutine
		hook.Of(h.Scheduler).Controls.(hook.Batcher).InOneHandOver(play)
	} else {
		play()
	}
	h.mustHaveTicked(err)
	return ended
}

func (h *Harness) playWhile(limit time.Duration, busy func() bool) (ended bool, err error) {
	frames, rest := split(max(limit, 0))
	if rest > 0 {
		frames++
	}
	for ; busy(); frames-- {
		if frames == 0 {
			return false, nil
		}
		if moved, err := h.moveOn(); !moved || err != nil {
			return false, err
		}
		h.dismissOldPrompts()
	}
	return true, nil
}

// moveOn runs the next frame. It returns false if nothing can happen in it, and no goroutine changes that in time.
func (h *Harness) moveOn() (moved bool, err error) {
	if h.canMove() {
		return true, h.Tick(frame)
	}
	dt := frame
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if h.canMove() {
			return true, h.Tick(dt)
		}
		if _, polls := h.NextTick(); polls { // the harness polls, since the test may have its own co.OnWake
			if woken, err := h.tickWakes(dt); woken || err != nil {
				return true, err
			}
			dt = 0
		}
	}
	return false, nil
}

// canMove reports whether a tick of virtual time could change anything.
func (h *Harness) canMove() bool {
	return len(h.prompts.open) > 0 || !hook.Of(h.Scheduler).AwaitsOnlyGoroutines()
}

// tickWakes ticks, and reports whether any wait ended.
func (h *Harness) tickWakes(dt time.Duration) (woken bool, err error) {
	defer hook.Of(h.Scheduler).Observe(hook.Woken|hook.Cut, func(event) { woken = true })()
	err = h.Tick(dt)
	return woken, err
}
