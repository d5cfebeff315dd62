package tape

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/tapefile"
)

// mostKept is how many divergences Err joins. A game may have a Check for each of its enemies.
const mostKept = 16

// divergences are where a replay has differed from its recording: the first place of all, and the first of each Check.
// What follows from those is not reported, since it would be every later tick.
type divergences struct {
	kept         []error         // the first few, for Err
	unreturned   []error         // those that no Step has returned yet
	failedChecks map[string]bool // the names of the checks that have been reported
}

// withDivergence joins to err the divergences that no Step has returned yet.
func (p *player) withDivergence(err error) error {
	if p.unreturned != nil {
		err, p.unreturned = errors.Join(append(p.unreturned, err)...), nil
	}
	return err
}

// diverge reports a difference, unless there has been one before.
func (p *player) diverge(format string, arguments ...any) {
	p.divergeIn(p.scheduler.Frame(), format, arguments...)
}

func (p *player) divergeIn(frame int64, format string, arguments ...any) {
	if p.kept == nil {
		p.report(frame, fmt.Sprintf(format, arguments...))
	}
}

func (p *player) report(frame int64, how string) {
	if now := build.Describe(); p.kept == nil && now != p.file.Build {
		how += fmt.Sprintf(" (it was recorded by %.150q, and this is %q)", p.file.Build, now)
	}
	err := tapefile.Errorf("%w in frame %d: %s", ErrDiverged, frame, how)
	p.unreturned = append(p.unreturned, err)
	if len(p.kept) < mostKept {
		p.kept = append(p.kept, err)
	}
	p.port.FreeJobs() // or else a job that the tape does not know would never end
}

// describeMismatch is for a fingerprint that differs at the end of an input or, if that is nil, a tick.
func (p *player) describeMismatch(input *tapefile.Line) string {
	const mismatch = "the tasks had not waited and ended as they did in the recording"
	if p.chapter != nil { // a session gives its own likely causes, and some of its inputs are not the game's
		return mismatch
	}
	what := "the tick"
	if input != nil {
		what = fmt.Sprintf("the input %.60q", input.Name)
	}
	return "by the end of " + what + ", " + mismatch +
		" (look for unseeded chance, a range over a map, a wait.Recv, or a post or a call of the host's that is no Input)"
}

// failCheck reports a difference in a Check, unless there has been one under that name.
func (p *player) failCheck(name, format string, arguments ...any) {
	if p.failedChecks[name] {
		return
	}
	if p.failedChecks == nil {
		p.failedChecks = map[string]bool{}
	}
	p.failedChecks[name] = true
	p.report(p.scheduler.Frame(), fmt.Sprintf("the Check %.60q ", name)+fmt.Sprintf(format, arguments...))
}

// check compares a snapshot with the recording's.
func (p *player) check(name string, is []byte) {
	l := p.here().nextCheck(name)
	switch {
	case l == nil && p.segment.end != nil:
		p.failCheck(name, "is %s, and was not made here in the recording", tapefile.Excerpt(is, 0))
	case l == nil || p.failedChecks[name] || bytes.Equal(l.Is, is):
	default:
		is, was := tapefile.SameOnAnyGo(is), tapefile.SameOnAnyGo(l.Is)
		at := 0
		for at < min(len(is), len(was)) && is[at] == was[at] {
			at++
		}
		if !bytes.Equal(is, was) {
			p.failCheck(name, "is %s, and was %s in the recording", tapefile.Excerpt(is, at), tapefile.Excerpt(was, at))
		}
	}
}

// expectUsed reports the values, or the checks, that the current segment has and the replay has not asked for.
// Checks are expected only inside a tick or an input, since those that the host makes between steps change nothing.
func (p *player) expectUsed(kind tapefile.Kind) {
	for _, l := range p.here().notes {
		switch {
		case l.Kind != kind || p.segment.unused[keyOf(l)] == nil:
		case kind == tapefile.Check:
			p.failCheck(l.Name, "was %s in the recording, and was not made now", tapefile.Excerpt(l.Is, 0))
		default:
			p.diverge("the Value %.60q was read in the recording, and not now: "+
				"if the host reads it between ticks, read it between steps too, or read it in a task", l.Name)
		}
	}
}
