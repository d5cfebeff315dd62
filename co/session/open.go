package session

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/slot"
)

// Options say where a session's files are. The zero value has no files and an empty sheet.
type Options struct {
	// Dir is the folder of one saved game, and is made if need be. With "" the session uses no files.
	Dir string
	// Sheet is the text of the game's sheet, as it is embedded in a release.
	Sheet []byte
	// SheetPath names a file that replaces Sheet if it exists. Each change to it is loaded within a second.
	SheetPath string
	// Scheduler has the options for each chapter's scheduler.
	Scheduler []co.Option
}

const (
	// shortLaunch is how many live frames a launch must play to show that its tape does not lead into a crash.
	shortLaunch = 60
	// mostShortLaunches is how many in a row make the next launch fall back.
	mostShortLaunches = 2
)

// Open resumes the game in o.Dir, or begins a new one. It calls begin, and plays no frame: see [Session.Tick].
//
// begin is called for each chapter, on a new scheduler, after the old one has closed. It makes the whole game
// afresh, from [Chapter.Keep] and the chapter's tape alone. A panic in it counts as its error.
//
// If the checkpoint is damaged, or begin fails, Open returns the error and loses nothing. If another session has the folder
// open, it returns [ErrInUse]. A folder that cannot be written is no error here: play goes on, and Tick tells of it.
func Open(o Options, begin func(*Chapter) error) (*Session, error) {
	s := newSession("Open", begin, o.Scheduler)
	if err := s.sheet.open(o.Sheet, o.SheetPath); err != nil {
		return nil, fmt.Errorf("session.Open: Options.Sheet: %w", err)
	}
	s.tell(s.sheet.reload())
	if err := s.open(o.Dir); err != nil {
		return nil, fmt.Errorf("session.Open: %w", err)
	}
	s.leave()
	return s, nil
}

// newSession returns one that counts as inside a method, since begin is about to run.
func newSession(call string, begin func(*Chapter) error, options []co.Option) *Session {
	if begin == nil {
		panic("session." + call + ": begin is nil: pass the function that sets the game up")
	}
	return &Session{begin: begin, options: slices.Clone(options), inside: true}
}

func (s *Session) open(dir string) (err error) {
	if dir == "" {
		return s.beginAfresh("", dropOldTape)
	}
	if s.folder, err = slot.Open(dir); err != nil {
		return err
	}
	launches, opened := s.folder.ShortLaunches(), false
	s.folder.SetShortLaunches(launches%mostShortLaunches + 1) // first, since begin may be what crashes
	defer func() {
		if !opened {
			s.folder.SetShortLaunches(launches)
			s.folder.Release()
		}
	}()
	if err := s.resumeFolder(launches); err != nil {
		return fmt.Errorf("the game in %s cannot begin: %w", dir, err)
	}
	opened = true
	return nil
}

// resumeFolder decides what the folder's tape is good for. It changes no file unless begin succeeds.
func (s *Session) resumeFolder(shortLaunches int) error {
	s.checkpoint, s.tape = s.folder.Checkpoint(), s.folder.Tape()
	found := s.tape.Scan(chapter.ToTheEnd)
	switch {
	case found.Damage != nil && found.Frames == 0:
		return s.fallBack(found.Damage)
	case !found.Opened():
		return s.beginAfresh(s.checkpoint, dropOldTape)
	case found.Checkpoint != s.checkpoint: // someone has replaced or deleted save.json
		return s.beginAfresh(s.checkpoint, found.Frames > 0)
	case found.Frames == 0:
		return s.dropEmptyTape(found)
	case shortLaunches >= mostShortLaunches:
		return s.fallBack(errors.New("the last two launches ended at once, so the tape may lead into a crash"))
	}
	run, err := s.newPlayedRun(s.tape, found.Whole)
	if err != nil {
		return s.fallBack(err)
	}
	if err := s.beginRun(run, s.tape); err != nil {
		if diverged := run.Tape.Err(); diverged != nil {
			return s.fallBack(diverged)
		}
		return err
	}
	s.reportLostEnd(found)
	s.catchUpTo(found)
	return nil
}

// dropEmptyTape begins afresh, so that a patch cannot make a tape with no play on it diverge.
func (s *Session) dropEmptyTape(found chapter.Contents) error {
	tape, err := s.beginRecording(s.checkpoint)
	if err == nil {
		s.reportLostEnd(found)
		s.adopt(s.checkpoint, tape, dropOldTape)
	}
	return err
}

// Replay plays what [Session.Save] returned, or the tape of a report or a fall back. It stores nothing, and begins no second
// chapter. Each Tick plays one frame, or returns tape.ErrEnd. Rewind only seeks, to any frame of the tape, and Load panics.
//
// A tape that ends in a crash or a hang is played into it. A divergence is returned by Tick, and the replay goes on.
func Replay(saved []byte, begin func(*Chapter) error, opts ...co.Option) (*Session, error) {
	s := newSession("Replay", begin, opts)
	s.isReplay, s.tape = true, slot.NewTape(bytes.Clone(saved))
	found := s.tape.Scan(0)
	err := found.Err()
	if found.Opened() {
		err = s.replayFromStart()
	}
	if err != nil {
		return nil, fmt.Errorf("session.Replay: %w", err)
	}
	s.leave()
	return s, nil
}
