package session

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/unread"
)

const (
	// period is the number of frames between two hashes, two syncs, and two tries at a write that has failed.
	period = 60
	// catchUpTime is how long one Tick replays, so that the host's window stays alive.
	catchUpTime = 30 * time.Millisecond
	// mostNews ends a Tick's replaying early, so that a game that fails in every frame gives errors of a bounded size.
	mostNews = 16
)

// Tick plays one frame, as [co.Scheduler.Tick] does, and returns the failures of tasks. While [Session.Behind] is above 0,
// it ignores dt and replays for about 30 ms instead. A task that failed on the tape then fails again, and Tick says so again.
//
// It also returns [ErrFellBack], and tells once of a write that has failed and of a wrong sheet file. Play goes on after each of
// those, so a host logs the error and keeps ticking. An error that nothing has read by the next Tick is printed with package log.
// If begin fails even on the last checkpoint, there is no game, and each Tick says why until a Load or a Rewind succeeds.
//
// Tick never waits for the disk to sync. It returns [co.ErrReentrant] from inside the game, and [co.ErrClosed] after Close.
func (s *Session) Tick(dt time.Duration) error {
	if err := s.enter("Tick"); err != nil {
		return err
	}
	defer s.leave()
	s.unread.Log()
	s.replayedFailure = false
	switch {
	case s.noGame != nil:
	case s.Behind() > 0:
		s.catchUp()
	case s.isReplay && s.news == nil:
		return s.run.Tape.Step()
	case s.isReplay:
		s.tell(s.run.Tape.Step())
	case dt < 0:
		return fmt.Errorf("session.Session.Tick: dt is %v: time cannot go back, so pass 0 or more", dt)
	default:
		s.playFrame(dt)
	}
	s.tell(s.noGame)
	return s.unread.Join(s.takeNews())
}

func (s *Session) playFrame(dt time.Duration) {
	run := s.run
	s.tell(run.Scheduler.Tick(dt))
	if s.liveFrames++; s.liveFrames == shortLaunch {
		s.folder.SetShortLaunches(0)
	}
	isDue := s.Frame()%period == 0
	if isDue {
		run.Hash()
	}
	s.reportFirstFailure()
	if s.sheet.isDue(dt) {
		s.tell(s.sheet.reload())
		run.SetSheet(s.sheet.text)
	}
	if err := run.Tape.Err(); err != nil {
		s.tapeHasStopped(err)
	}
	s.tell(s.folder.AfterTick(isDue, run.TakePermits()))
	s.checkpointIfDue()
}

// tapeHasStopped is for a value or an input that is too long for a tape. No tape.Once may begin after that.
func (s *Session) tapeHasStopped(err error) {
	if !s.toldOfStop {
		s.toldOfStop = true
		s.tell(fmt.Errorf("session: nothing more is stored until the next checkpoint: %w", err))
	}
	for _, permit := range s.run.TakePermits() {
		permit <- err
	}
}

// catchUpTo is called once the game is set up on the session's tape. It drops what follows the whole part, and has the rest replayed.
func (s *Session) catchUpTo(found chapter.Contents) {
	s.tape.CutAfter(found.Whole)
	s.tell(s.folder.Store())
	s.caughtUpAt = found.Frames
	if found.Frames == 0 {
		s.goLive()
	}
}

func (s *Session) catchUp() {
	run := s.run
	for began := time.Now(); s.Behind() > 0; {
		frame := s.Frame()
		err := run.Tape.Step()
		if !s.isReplay && run.Tape.Err() != nil {
			s.dropDivergedRun(err)
			return
		}
		s.tell(err)
		s.replayedFailure = s.replayedFailure || err != nil
		if s.Frame() == frame { // a replay has come to damage
			s.caughtUpAt = frame
		}
		if time.Since(began) >= catchUpTime || len(s.news) >= mostNews {
			break
		}
	}
	if s.Behind() == 0 && !s.isReplay {
		s.goLive()
	}
}

// goLive applies the inputs after the last tick, and begins to record.
func (s *Session) goLive() {
	run := s.run
	if err := run.Tape.Step(); !errors.Is(err, tape.ErrEnd) {
		s.dropDivergedRun(err)
		return
	}
	run.GoLive(s.tape)
	s.reported = run.HasFailed
	s.tell(s.sheet.reload())
	run.SetSheet(s.sheet.text)
	s.checkpointIfDue()
}

// dropDivergedRun falls back. It is given what the last Step returned, which is nil if the tape's file could not be read.
func (s *Session) dropDivergedRun(stepErr error) {
	unread.MarkRead(stepErr)
	s.replayedFailure = false
	cause := cmp.Or(stepErr, s.run.Tape.Err())
	if errors.Is(cause, tape.ErrDiverged) {
		cause = fmt.Errorf("%w (a patch does that: otherwise look for chance that no tape.Value has seeded, "+
			"a range over a map, or a variable that the host writes with no tape.Input)", cause)
	}
	s.fallBackOrStop(cause)
}
