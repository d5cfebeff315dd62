package co

import (
	"errors"
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/hook"
)

// Tick moves time on by dt, adds 1 to [Scheduler.Frame], and runs what is due, in four stages:
//
//  1. Timers, by deadline, with the clocks standing at each deadline.
//  2. Functions posted before this tick; then Go, Async, Recv and Context waits that
//     are over, and wake-ups that a pause held. From here on the clocks stand at the end of the frame.
//  3. Frame waits, conditions and Over.
//  4. EndOfTick waits that began before this stage.
//
// Within a stage, whoever began waiting first goes first. Tick fires all that is due however long that
// takes, so a game clamps dt. Where dt is time.Second/r for a whole r up to 1,000, r ticks are exactly a second.
//
// Unless [OnError] is set, Tick returns the failures since the last tick, joined, each naming its task.
// The other tasks go on. If nothing has called that error's Error or Unwrap by the next Tick or Close, it is
// printed with package log, once. Tick returns an error and moves nothing when dt is negative,
// when called from inside the scheduler ([ErrReentrant]) and after Close ([ErrClosed]).
func (s *Scheduler) Tick(dt time.Duration) error {
	if err := s.refuse("Scheduler.Tick"); err != nil {
		return err
	}
	if dt < 0 {
		return fmt.Errorf("co.Scheduler.Tick: dt is %v: time cannot go back, so pass 0 or more", dt)
	}
	s.unread.Log()
	if s.tapePort != nil {
		return s.tickOnTape(dt)
	}
	return s.outermost(func() error { return s.runTick(dt) })
}

// refuse returns the reason why the scheduler cannot tick now, or nil. call names the caller in that error.
func (s *Scheduler) refuse(call string) error {
	s.rootGroup()
	switch {
	case s.inside():
		return fmt.Errorf("co.%s: %w", call, ErrReentrant)
	case s.life != open:
		return errors.Join(fmt.Errorf("co.%s: %w: make a new one", call, ErrClosed), s.outermost(s.report))
	}
	return nil
}

func (s *Scheduler) runTick(dt time.Duration) error {
	s.endFrame()
	s.frame++
	s.emit(hook.TickBegan, nil)
	s.collect()
	s.refreshShared()
	s.ordinary.timeline.BeginTick(dt)
	s.beginTick(&s.ordinary)
	s.drive(0, nil, ticking)
	if s.ordinary.stage != finished { // the tick has stopped for its posts, which must run on the caller's goroutine
		s.runPosts()
		s.drive(0, nil, ticking)
	}
	s.runSkips() // before the report, so that this tick returns the failures of its skips
	if s.frame%trimPeriod == 0 {
		s.trim()
	}
	if s.tapePort == nil {
		s.emit(hook.TickEnded, nil)
	}
	return s.report()
}
