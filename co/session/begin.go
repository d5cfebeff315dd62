package session

import (
	"errors"
	"fmt"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/slot"
)

// This file has the ways in which a chapter begins. None changes a file before the game's begin has succeeded.

// What becomes of the tape that a new one replaces.
const dropOldTape, keepOldTape = false, true

// Checkpoint ends the chapter at once, and begins the next from the kept state. It returns [ErrFellBack] if that cannot be
// done. During a catch-up or a tape.Once it returns nil, and the first Tick after that ends the chapter. In a replay it does nothing.
//
// Like Tick, it returns [co.ErrReentrant] from inside the game, where [Chapter.Checkpoint] serves, and [co.ErrClosed] after Close.
func (s *Session) Checkpoint() error {
	if err := s.enter("Checkpoint"); err != nil {
		return err
	}
	defer s.leave()
	if s.noGame == nil {
		s.run.AskForCheckpoint()
		s.checkpointIfDue()
	}
	fellBack := s.fellBack
	s.fellBack = nil
	return errors.Join(fellBack, s.noGame)
}

func (s *Session) checkpointIfDue() {
	if !s.run.CheckpointIsDue() {
		return
	}
	s.markWhole() // the old tape is kept if this fails
	checkpoint, err := s.run.NextCheckpoint()
	if err == nil {
		err = s.beginAfresh(checkpoint, dropOldTape)
	}
	if err != nil {
		s.fallBackOrStop(fmt.Errorf("a new checkpoint has failed: %w", err))
	}
}

// fallBack begins again from the checkpoint. It returns an error if begin fails on that.
func (s *Session) fallBack(cause error) error {
	err := s.beginAfresh(s.checkpoint, keepOldTape)
	if err == nil {
		s.fellBack = errors.Join(s.fellBack, fmt.Errorf("%w: %w", ErrFellBack, cause))
	}
	return err
}

func (s *Session) fallBackOrStop(cause error) {
	if err := s.fallBack(cause); err != nil {
		s.noGame = fmt.Errorf("session: no game is running, since %w, and begin has failed on the last checkpoint too: %w", cause, err)
	}
}

// beginAfresh begins a chapter with no frames, and stores it.
func (s *Session) beginAfresh(checkpoint string, keepOld bool) error {
	tape, err := s.beginRecording(checkpoint)
	if err == nil {
		s.adopt(checkpoint, tape, keepOld)
	}
	return err
}

// beginRecording begins a chapter with no frames. Its tape is only in memory so far.
func (s *Session) beginRecording(checkpoint string) (*slot.Tape, error) {
	tape := slot.NewTape(nil)
	run, err := chapter.Record(co.New(s.options...), tape, checkpoint, s.sheet.text)
	if err == nil {
		err = s.beginRun(run, tape)
	}
	return tape, err
}

// adopt makes a chapter that has begun the stored one.
func (s *Session) adopt(checkpoint string, tape *slot.Tape, keepOld bool) {
	s.checkpoint, s.tape = checkpoint, tape
	s.tell(s.folder.Replace(checkpoint, tape, keepOld))
}

// newPlayedRun returns a run of the first size bytes of a tape. The game is not set up yet, and the old one goes on.
func (s *Session) newPlayedRun(tape *slot.Tape, size int64) (*chapter.Run, error) {
	return chapter.Play(co.New(s.options...), tape.Reader(size))
}

// beginRun closes the old game, and sets the new one up. If that fails, it closes the new one too.
func (s *Session) beginRun(run *chapter.Run, tape *slot.Tape) error {
	if s.run != nil {
		s.tell(s.run.Scheduler.Close())
	}
	if s.folder != nil {
		run.Port().WatchStalls(stallAfter, s.stallReporter(tape))
	}
	run.Current = s.current
	s.run, s.caughtUpAt, s.reported, s.toldOfStop, s.noGame = run, 0, false, false, nil
	err := run.Begin(func() error { return s.begin(&Chapter{Group: run.Group, Tape: run.Tape, Sheet: run.Sheet}) })
	if err != nil {
		return errors.Join(err, run.Scheduler.Close())
	}
	return nil
}

// beginPlaying is newPlayedRun and beginRun.
func (s *Session) beginPlaying(tape *slot.Tape, size int64) error {
	run, err := s.newPlayedRun(tape, size)
	if err != nil {
		return err
	}
	return s.beginRun(run, tape)
}

func (s *Session) replayFromStart() error { return s.beginPlaying(s.tape, s.tape.Size()) }
