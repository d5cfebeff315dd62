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

// A heldUpWindow takes half a second over each event, as if the machine had slept.
type heldUpWindow struct{}

func (heldUpWindow) Invalidate() {}

func (heldUpWindow) Event() event.Event {
	time.Sleep(time.Second / 2)
	return app.ConfigEvent{}
}

func TestALongAbsenceIsCutToAQuarterSecond(t *testing.T) {
	var dt time.Duration
	assert.NoError(t, run(heldUpWindow{}, func(s *co.Scheduler) *game {
		g := new(game)
		s.Play(wait.Sequence(wait.Frame(), wait.FrameDelta(&dt), wait.Do(func() { g.over = true })))
		return g
	}))
	assert.Equal(t, time.Second/4, dt)
}
