package co

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/unread"
)

// A Player plays a scene in fixed steps, and can seek in it. It owns a scheduler. Make one with [NewPlayer].
//
// Coroutines cannot run backward, so to go back it begins the scene again and replays it, side effects included.
// For that to be exact, the scene must build all its own state, and use no wall clock, goroutine or unseeded chance.
type Player struct {
	socket
	step      time.Duration
	scene     func(*Group)
	opts      []Option
	scheduler *Scheduler
	previous  time.Duration // what Now was one step ago; a Seek to that time or earlier must begin again
	closed    bool
}

// NewPlayer returns a player at time 0, and calls scene with the root group of a new scheduler made with opts.
// A panic in scene is reported as a failure with no task. A step of 0 or less, or a nil scene, panics.
func NewPlayer(step time.Duration, scene func(*Group), opts ...Option) *Player {
	if step <= 0 {
		panic(fmt.Sprintf("co.NewPlayer: step is %v: pass a frame's length, such as time.Second/60", step))
	}
	if scene == nil {
		panic("co.NewPlayer: scene is nil: pass the function that starts the tasks")
	}
	p := &Player{step: step, scene: scene, opts: slices.Clone(opts)}
	p.begin()
	return p
}

func (p *Player) begin() {
	s := New(p.opts...)
	p.scheduler, p.socket, p.previous = s, s.socket, -1
	s.unreturned = s.outermost(func() error {
		if err := guard(func() { p.scene(s.root) }); err != nil {
			s.failWithoutTask("scene", err)
		}
		return nil
	})
}

func (p *Player) refuse(call string) error {
	switch {
	case p.scheduler.calls > 0:
		return fmt.Errorf("co.Player.%s: %w", call, ErrReentrant)
	case p.closed:
		return fmt.Errorf("co.Player.%s: %w: make a new one", call, ErrClosed)
	}
	return nil
}

// Step is one [Scheduler.Tick]. Like Seek and Reset, it moves nothing and
// returns [ErrReentrant] when called from inside the scene, and [ErrClosed] after Close.
func (p *Player) Step() error {
	if err := p.refuse("Step"); err != nil {
		return err
	}
	p.previous = p.Now()
	return p.scheduler.Tick(p.step)
}

// Seek leaves the state that stepping from 0 to the first frame at or after t leaves. It costs a step for each frame
// on the way, from the start if it goes back. It goes on past failures, and returns them joined.
func (p *Player) Seek(t time.Duration) error {
	if err := p.refuse("Seek"); err != nil {
		return err
	}
	var errs []error
	if max(t, 0) <= p.previous {
		errs = append(errs, p.Reset())
	}
	for p.Now() < t && !p.closed {
		if err := p.Step(); err != nil {
			errs = append(errs, err)
			p.scheduler.unread = unread.Tracker{} // the caller cannot read it before Seek returns
		}
	}
	return p.scheduler.unread.Join(append(errs, p.scheduler.outermost(p.scheduler.report)))
}

// Reset closes the scheduler, and begins the scene again on a new one. It returns what that Close does.
func (p *Player) Reset() error {
	if err := p.refuse("Reset"); err != nil {
		return err
	}
	err := p.scheduler.Close()
	if !p.closed {
		p.begin()
	}
	return err
}

// Now returns the sum of the steps since the scene began, whatever scale or pause the scene has set.
func (p *Player) Now() time.Duration { return p.scheduler.ordinary.timeline.Now() }

// Done reports whether the scene has no task left.
func (p *Player) Done() bool { return p.scheduler.Len() == 0 }

// Dump is [Scheduler.Dump].
func (p *Player) Dump(w io.Writer) error { return p.scheduler.Dump(w) }

// Close is [Scheduler.Close].
func (p *Player) Close() error {
	p.closed = true
	return p.scheduler.Close()
}
