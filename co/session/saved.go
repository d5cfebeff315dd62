package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/slot"
)

// Save returns the checkpoint and the tape as one text, for [Session.Load] and [Replay]. It may be called at any time,
// after Close too. From inside a tick, what it returns loads at the frame before.
//
// If the session's own file cannot be read, the result is empty, which Load refuses, and the next Tick says why.
func (s *Session) Save() []byte {
	if !s.isInside() {
		s.markWhole()
	}
	saved := make([]byte, s.tape.Size())
	if _, err := io.ReadFull(s.tape.Reader(int64(len(saved))), saved); err != nil {
		s.tell(fmt.Errorf("session.Session.Save: %w", err))
		return []byte{}
	}
	return saved
}

// Load replaces the game and its files with what [Session.Save] returned, or with the tape of a report or a
// fall back. The session then catches up. Load(nil) begins a new game, and keeps the old one as a fall-back tape.
//
// If saved is damaged, or begin fails on it, Load returns the error, and the old game goes on where it was. It panics in a replay.
// It returns [co.ErrReentrant] from inside the game, and [co.ErrClosed] after Close.
func (s *Session) Load(saved []byte) error {
	if s.isReplay {
		panic("session.Session.Load: the session is a replay: call session.Replay with the other tape")
	}
	return s.replaceGame("Load", func() error {
		if saved == nil {
			return s.beginAfresh("", keepOldTape) // nil is also what a failed read of a slot gives
		}
		tape := slot.NewTape(bytes.Clone(saved))
		found := tape.Scan(chapter.ToTheEnd)
		if err := found.Err(); err != nil {
			return err
		}
		if err := s.beginPlaying(tape, found.Whole); err != nil {
			return err
		}
		tape.CutAfter(found.Whole)
		s.adopt(found.Checkpoint, tape, dropOldTape)
		s.catchUpTo(found)
		return nil
	})
}

// Rewind cuts the tape after a frame of this chapter, and sets the game up again. The session then catches up to that frame.
// Rewind(0) is the start of the chapter, with the values that begin read then. In a replay it only seeks, forward too.
//
// A frame that the tape does not have is an error that changes nothing.
// It returns [co.ErrReentrant] from inside the game, and [co.ErrClosed] after Close.
func (s *Session) Rewind(frame int64) error {
	return s.replaceGame("Rewind", func() error {
		found := s.tape.Scan(frame)
		last := found.Frames
		if s.isReplay {
			last = found.FramesBegun
		}
		switch {
		case frame < 0 || frame > last:
			return errors.Join(fmt.Errorf("frame is %d: pass one from 0 to %d", frame, last), found.Damage)
		case s.isReplay:
			return s.seek(frame)
		}
		err := s.beginPlaying(s.tape, found.Whole)
		if err == nil {
			s.catchUpTo(found)
		}
		return err
	})
}

func (s *Session) seek(frame int64) error {
	if frame < s.Frame() || s.noGame != nil {
		if err := s.replayFromStart(); err != nil {
			return err
		}
	}
	s.caughtUpAt = frame
	return nil
}

// replaceGame calls replace. If that fails after it has closed the old game, replaceGame brings that back.
func (s *Session) replaceGame(method string, replace func() error) error {
	if err := s.enter(method); err != nil {
		return err
	}
	defer s.leave()
	s.markWhole()
	old, frame := s.run, s.Frame()
	err := replace()
	if err == nil {
		s.replayedFailure = false
		return nil
	}
	if s.run != old {
		s.restore(frame)
	}
	return fmt.Errorf("session.Session.%s: %w", method, err)
}

// restore sets the game up again from the session's tape, and replays at least to the frame before it returns.
func (s *Session) restore(frame int64) {
	found := s.tape.Scan(chapter.ToTheEnd)
	var err error
	if s.isReplay {
		err, s.caughtUpAt = s.replayFromStart(), frame
	} else if err = s.beginPlaying(s.tape, found.Whole); err == nil {
		s.catchUpTo(found)
	}
	if err != nil {
		s.caughtUpAt, s.noGame = 0, fmt.Errorf("session: no game is running, since begin has failed: %w", err)
	}
	news, replayedFailure := s.news, s.replayedFailure
	for s.Behind() > 0 && s.Frame() < frame {
		s.news = nil // the host has been told of these failures
		s.catchUp()
	}
	s.news, s.replayedFailure = news, replayedFailure
}
