package session

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/slot"
	"github.com/coframe/coframe/internal/unread"
)

var (
	// ErrFellBack is wrapped by the error that says why play has gone back to the checkpoint. The session
	// goes on from there, and keeps the old tape in its folder. That happens if:
	//
	//   - the catch-up diverges, or the kept state's hash differs, which are also a tape.ErrDiverged;
	//   - a new checkpoint cannot be marshalled, or begin fails on it;
	//   - two launches in a row ended within 60 live frames: without Close, with a Close during a panic, or with
	//     a Close straight after Tick had returned a replayed failure. So no tape traps the player in a crash.
	ErrFellBack = errors.New("session: play has gone back to the last checkpoint")

	// ErrInUse is wrapped by the error of an Open whose folder another session has open, in this process or another.
	ErrInUse = slot.ErrInUse
)

// A Session is a game in play, and what is stored of it. Make one with [Open] or [Replay], and [Session.Close] it when done.
type Session struct {
	begin    func(*Chapter) error
	options  []co.Option
	isReplay bool
	folder   *slot.Folder // nil if the session has no files
	sheet    liveSheet

	// These belong to the current chapter.
	run        *chapter.Run
	tape       *slot.Tape
	checkpoint string // the JSON that the chapter began from, or "" in a new game
	caughtUpAt int64  // the frame at which the catch-up ends
	reported   bool   // the chapter's first failure has had a report
	toldOfStop bool   // Tick has said that the tape is no longer recorded
	noGame     error  // why no game is running: begin has failed even on the checkpoint

	// These say whether this launch has ended too soon.
	liveFrames      int64 // how many frames have been played and not replayed, in all chapters
	replayedFailure bool  // the last Tick returned a failure from the tape, and the host has not acted on it

	inside bool // a method that runs the game's code is under way
	closed bool

	news     []error // what the next Tick returns
	fellBack error   // what the next Tick or Checkpoint returns
	unread   unread.Tracker
}

// Frame returns the number of ticks so far in this chapter, the running one included.
func (s *Session) Frame() int64 { return s.current().Scheduler.Frame() }

// Behind returns how many frames are left to catch up. While it is above 0, inputs do nothing, and
// a host shows a loading screen and holds back what must not be lost.
func (s *Session) Behind() int64 { return max(s.caughtUpAt-s.Frame(), 0) }

func (s *Session) current() *chapter.Run {
	if s.run == nil {
		panic("session.Session: the zero value is not a session: make one with session.Open")
	}
	return s.run
}

// enter returns the reason why a method may not run the game's code now. After a nil result, the method must call leave.
func (s *Session) enter(method string) error {
	switch {
	case s.isInside():
		return fmt.Errorf("session.Session.%s: %w", method, co.ErrReentrant)
	case s.closed:
		return fmt.Errorf("session.Session.%s: %w: open a new session", method, co.ErrClosed)
	}
	s.inside = true
	return nil
}

func (s *Session) leave() { s.inside = false }

// isInside reports whether the caller is the game's own code.
func (s *Session) isInside() bool { return s.inside || s.current().Port().Busy() }

// tell has the next Tick return err, which may be nil.
func (s *Session) tell(err error) {
	if err != nil {
		unread.MarkRead(err) // the session logs it, if the host ignores it
		s.news = append(s.news, err)
	}
}

// takeNews returns all that the host has not been told.
func (s *Session) takeNews() []error {
	if s.news == nil && s.fellBack == nil {
		return nil
	}
	news := slices.Concat(s.news, []error{s.fellBack})
	s.news, s.fellBack = nil, nil
	return news
}

// Close stops the game's tasks, waits until the tape is on the disk, and frees the folder. It returns an error if
// anything is left unstored, and the failures that no Tick has. It may be called twice. From inside it returns [co.ErrReentrant].
func (s *Session) Close() error {
	if s.closed {
		return nil
	}
	if err := s.enter("Close"); err != nil {
		return err
	}
	defer s.leave()
	s.closed = true
	s.unread.Log()
	panicking := isPanicking()
	if !panicking {
		s.markWhole()
		if !s.replayedFailure {
			s.folder.SetShortLaunches(0)
		}
	}
	s.tell(s.run.Scheduler.Close())
	if !s.run.Tape.Playing() {
		s.tell(s.run.Tape.Err())
	}
	// Closing the folder tries each failed write again, and has the last word on it.
	news := slices.DeleteFunc(s.takeNews(), func(err error) bool { return errors.Is(err, slot.ErrFailing) })
	return errors.Join(append(news, s.folder.Close())...)
}

// markWhole hashes the kept state, so that a catch-up keeps the inputs since the last tick, and checks where they led.
func (s *Session) markWhole() {
	if !s.run.Tape.Playing() && !s.run.Port().Closing() {
		s.run.Hash()
	}
}

// isPanicking reports whether the caller runs in a defer during a panic. To ask recover would end the panic.
func isPanicking() bool {
	callers := make([]uintptr, 64)
	return slices.ContainsFunc(callers[:runtime.Callers(2, callers)], func(pc uintptr) bool {
		return runtime.FuncForPC(pc-1).Name() == "runtime.gopanic"
	})
}
