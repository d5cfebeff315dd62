package session

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/slot"
)

// stallAfter is how long one tick or input may last before it has a report.
const stallAfter = 2 * time.Second

// Report writes a copy of the tape into the session's folder, and returns its path. [Replay] and [Session.Load] accept that file.
// Beside it, with ".txt" in place of ".tape", are the build, the scheduler's dump and the failures with their stacks.
//
// A chapter's first failure, its first stall of 2 seconds, and a tape that Open finds cut in mid-tick each write a report too.
// The newest five are kept. Report may be called from inside the game. It returns an error if the session has no folder.
func (s *Session) Report() (path string, err error) {
	if !s.isInside() {
		s.markWhole()
	}
	if s.folder == nil {
		return "", errors.New("session.Session.Report: the session has no folder: set Options.Dir, or store what Save returns")
	}
	if path, err = s.folder.WriteReport(s.tape, s.reportText("The game asked for this report.")); err != nil {
		return "", fmt.Errorf("session.Session.Report: %w", err)
	}
	return path, nil
}

func (s *Session) reportText(why string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n== Dump ==\n", reportHeading(why))
	_ = s.run.Scheduler.Dump(&text) // a builder takes every write
	kept, all := hook.Of(s.run.Scheduler).Failures()
	fmt.Fprintf(&text, "\n== Failures: %d ==\n", all)
	for _, f := range kept {
		fmt.Fprintf(&text, "in frame %d: %s\n", f.Frame, strings.TrimSpace(f.Err.Error()))
	}
	return text.String()
}

func reportHeading(why string) string {
	return fmt.Sprintf("%s\n\n== Build ==\n%s\nwritten at %s\n", why, build.Describe(), time.Now().Format(time.RFC3339))
}

func (s *Session) reportFirstFailure() {
	if s.run.HasFailed && !s.reported && s.folder != nil {
		s.reported = true
		s.reportUnasked(s.reportText("This is the chapter's first failure."))
	}
}

// reportLostEnd keeps a copy of a tape whose end is about to be cut off, since that end shows the crash.
func (s *Session) reportLostEnd(found chapter.Contents) {
	switch {
	case found.Damage != nil:
		s.reportUnasked(reportHeading(fmt.Sprintf("The tape is damaged: %v", found.Damage)))
		s.tell(fmt.Errorf("session: play goes on from frame %d, and a report has the rest: %w", found.Frames, found.Damage))
	case found.EndsInside:
		s.reportUnasked(reportHeading(fmt.Sprintf(
			"The last launch ended inside a tick or an input, after frame %d. It crashed, hung or was killed.", found.Frames)))
	}
}

func (s *Session) reportUnasked(text string) {
	_, err := s.folder.WriteReport(s.tape, text)
	s.tell(s.folder.Failed(err))
}

// stallReporter returns a function for another goroutine, which therefore touches only the folder's reports and the tape.
func (s *Session) stallReporter(tape *slot.Tape) func(stall string) {
	folder := s.folder
	var first sync.Once
	return func(stall string) {
		first.Do(func() {
			// The game is stuck, so nobody could be told of an error.
			_, _ = folder.WriteReport(tape, reportHeading("This is the chapter's first stall.")+"\n== Stall ==\n"+stall)
		})
	}
}
