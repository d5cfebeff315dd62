package main

import (
	"context"
	"testing"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"
	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// A hiddenWindow answers Invalidate with an event that is not a frame, as Gio's docs say that an inactive window does.
type hiddenWindow chan event.Event

func (w hiddenWindow) Invalidate() {
	select {
	case w <- app.ConfigEvent{}:
	default:
	}
}

func (w hiddenWindow) Event() event.Event {
	select {
	case e := <-w:
		return e
	case <-time.After(20 * time.Second):
		return app.DestroyEvent{Err: context.DeadlineExceeded}
	}
}

func TestAHiddenWindowStillRunsPostsAndTimers(t *testing.T) {
	assert.NoError(t, run(make(hiddenWindow, 1), func(s *co.Scheduler) *game {
		g := new(game)
		go s.Post(func() { s.Play(wait.Sequence(wait.Seconds(0.1), wait.Do(func() { g.over = true }))) })
		return g
	}))
}
