package co

import (
	"context"
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// NextTick says how long the host may sleep. It gives the dt that reaches the first timer, or false if there is none.
// It gives 0 if the next tick is needed anyway, because:
//
//   - a task that is not paused waits for a frame, EndOfTick, a condition or Recv;
//   - a tween, an Over or an animator is moving, and its clock runs;
//   - something has come from another goroutine; or
//   - there is a failure or [ErrClosed] to report.
//
// Other goroutines end the sleep through [OnWake]. The owner's own calls do not, so a host ticks first, then
// handles input, and asks NextTick last. Called from inside the scheduler, it gives 0.
func (s *Scheduler) NextTick() (in time.Duration, ok bool) {
	s.rootGroup()
	if s.inside() || s.life != open || s.hasWork() || s.followersNeedTick() {
		return 0, true
	}
	return s.ordinary.timeline.UntilNext()
}

func (s *Scheduler) hasWork() bool { return s.hasMail() || s.needsTick(&s.ordinary) }

// hasMail reports whether a tick has posts to run, failures to report, or a skip to go on with.
func (s *Scheduler) hasMail() bool {
	s.collect()
	return s.hasPosts() || len(s.failures) > 0 || s.skips.any()
}

// idleTrim is how often Run gives back what a burst has left, while it sleeps and so counts no ticks.
const idleTrim = time.Second

// maxOversleep is how much more time Run passes on than it meant to sleep.
const maxOversleep = 250 * time.Millisecond

// Run ticks in real time, at most once an interval, and sleeps while [Scheduler.NextTick] allows.
//
// It returns nil when no task, post or unreported failure is left, the context's error when that ends, and any
// error of Tick. So a server plays wait.Forever() and sets [OnError]. Run leaves the scheduler open.
//
// It passes Tick the measured time, but at most 250 ms more than it meant to sleep, if it meant
// to wake at all. So a breakpoint does not fast-forward the game. The interval must be above 0.
func (s *Scheduler) Run(ctx context.Context, interval time.Duration) error {
	if ctx == nil {
		panic("co.Scheduler.Run: ctx is nil: pass context.Background()")
	}
	if interval <= 0 {
		return fmt.Errorf("co.Scheduler.Run: interval is %v: pass a frame's length, such as time.Second/60", interval)
	}
	if err := s.refuse("Scheduler.Run"); err != nil {
		return err
	}
	alarm := time.NewTimer(interval)
	defer alarm.Stop()
	for last := time.Now(); s.life == open && (s.Len() > 0 || s.hasWork()); {
		sleep, meansToWake := s.NextTick()
		if !meansToWake {
			sleep = instr.Never
		}
		sleep = max(sleep, interval)
		s.sleep(ctx, alarm, last, interval, sleep)
		if err := ctx.Err(); err != nil {
			return err
		}
		now := time.Now()
		dt := now.Sub(last)
		last = now
		if dt-sleep > maxOversleep {
			dt = sleep + maxOversleep
		}
		if err := s.Tick(dt); err != nil {
			return err
		}
	}
	return nil
}

// sleep returns when ctx ends, or longest after since, or when a message has come and shortest has passed.
func (s *Scheduler) sleep(ctx context.Context, alarm *time.Timer, since time.Time, shortest, longest time.Duration) {
	mail := s.inbox.Ready()
	for left := longest - time.Since(since); left > 0; left = longest - time.Since(since) {
		if time.Since(s.trimmedAt) >= idleTrim {
			s.trimmedAt = time.Now()
			s.trim()
		}
		if s.hasSpare() {
			left = min(left, idleTrim)
		}
		alarm.Reset(left)
		select {
		case <-ctx.Done():
			return
		case <-mail:
			mail, longest = nil, shortest
		case <-alarm.C:
		}
	}
}
